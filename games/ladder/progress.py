"""How far a player has climbed. It is read from their entries in nights, and stored nowhere else."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Min, Q, QuerySet

from accounts.models import Player
from games.ladder.rungs import RUNGS, Rung
from games.models import Entrant, Night, Seat, Table

# A knockout that is ended early is forfeited, so only its winner plays one to the end.
WON = Q(status=Entrant.Status.FINISHED)


class Step(NamedTuple):
    rung: Rung
    played: int
    won: int
    first_won: datetime | None
    is_open: bool


class Progress(NamedTuple):
    steps: list[Step]
    climbed: int

    @property
    def next(self) -> Rung:
        return RUNGS[min(self.climbed, len(RUNGS) - 1)]


def entries_of(player: Player) -> QuerySet[Entrant]:
    return player.entries.filter(night__rung__isnull=False, night__state=Night.State.OVER)


def progress_of(player: Player | None) -> Progress:
    entries = entries_of(player) if player else Entrant.objects.none()
    sums = entries.values_list("night__rung").annotate(
        Count("pk"), won=Count("pk", filter=WON), first=Min("night__ended_at", filter=WON)
    )
    results = {number: (played, won, first) for number, played, won, first in sums}
    climbed = max((number for number, (_, won, _) in results.items() if won), default=0)
    steps = [
        Step(rung, *results.get(rung.number, (0, 0, None)), rung.number <= climbed + 1) for rung in RUNGS
    ]
    return Progress(steps, climbed)


def unfinished_table(player: Player) -> Table | None:
    """That of the knockout which the player is still in."""
    seats = Seat.objects.filter(
        player=player,
        leaving=False,
        table__night__rung__isnull=False,
        table__night__state__in=(Night.State.RUNNING, Night.State.PAUSED),
    )
    seat = seats.select_related("table__night").first()
    return seat.table if seat else None
