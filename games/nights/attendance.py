"""Who is there in a timed night, so that its tables are made up from them."""

from collections import Counter
from collections.abc import Sequence

from django.utils import timezone

from games.models import Entrant, Night, Seat
from games.nights.exits import step_down
from games.nights.lock import Floor
from games.tables.clock.uptime import connected_players
from games.tables.seats.chips import unseat
from ledger import rows

# How long a chair is kept for someone who is not there,
AWAY_SECONDS = 180
# and how long while empty chairs keep apart those who are.
IN_THE_WAY_SECONDS = 12


def call_the_roll(night: Night, entrants: Sequence[Entrant], now: float) -> None:
    """Note who is not at their seat. That needs the night's lock, and no table's."""
    if night.is_knockout:
        return
    seats = Seat.objects.filter(table__night=night, sitting_out=False).exclude(
        player__suspended_until__gt=timezone.now()
    )
    people = (each for each in entrants if not each.bot_level)
    seated = {each.player_id: each for each in people if each.status == Entrant.Status.SEATED}
    connected = connected_players({each.table_id or 0 for each in seated.values()}, now) if seated else {}
    there = {
        player for player, table in seats.values_list("player", "table") if player in connected.get(table, ())
    }
    changed = [each for player, each in seated.items() if (player in there) != each.is_there]
    for entrant in changed:
        entrant.missing_since = now if entrant.is_there else None
    rows.update(Entrant, [{"id": each.pk, "missing_since": each.missing_since} for each in changed])


def overdue(night: Night, entrants: Sequence[Entrant], now: float) -> list[Entrant]:
    """Those whose chairs have been kept for long enough. A pause or an outage starts the count again."""
    seated = [each for each in entrants if each.status == Entrant.Status.SEATED]
    there = Counter(each.table_id for each in seated if each.is_there)
    fit_at_fewer = there.total() <= (len({each.table_id for each in seated}) - 1) * night.seats
    kept_apart = there.total() > 1 and (fit_at_fewer or 1 in there.values())
    long_ago = now - (IN_THE_WAY_SECONDS if kept_apart else AWAY_SECONDS)
    return [
        each
        for each in seated
        if each.missing_since is not None and max(each.missing_since, night.steady_since) <= long_ago
    ]


def stand_up_the_absent(floor: Floor) -> None:
    entrants = list(floor.entrants.values())
    call_the_roll(floor.night, entrants, floor.now)
    going = {each.player_id for each in overdue(floor.night, entrants, floor.now)}
    for held, seat in floor.seats():
        if seat.player_id in going and not held.in_hand(seat):
            unseat(held, seat)
            step_down(floor.night, floor.entrants[seat.player_id], seat.stack, floor.now)
