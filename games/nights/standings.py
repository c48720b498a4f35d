"""A night's standings, and who runs it."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.models import Member
from accounts.models import Player
from accounts.wallets import holdings
from games.models import Action, Entrant, Night, Reply, Seat
from games.tables.who_may_see import nights_of
from ledger.snapshot import read_snapshot

MOST_LISTED = 100
Status = Entrant.Status


class Standing(NamedTuple):
    place: int | None  # equal results share one; None before the start, and for the removed and the absent
    player: int
    name: str
    avatar: str
    status: str
    chips: int
    rebuys: int
    net: int  # against the starting chips and the rebuys
    table: int | None  # its number
    absent: bool  # has made no move of their own since the start
    left_club: bool
    bot: bool

    @property
    def status_label(self) -> str:
        return _("Left the club") if self.left_club else str(Status(self.status).label)


def moved_at_own_table() -> Exists:
    """Whether an entrant has made a move where they sit, or last sat. The clock's moves have no key."""
    return Exists(
        Action.objects.filter(table=OuterRef("table"), player=OuterRef("player"), key__isnull=False)
    )


def may_host(night: Night, player: Player) -> bool:
    if night.club_id is None:
        return night.host_id == player.pk
    member = Member.objects.filter(club=night.club_id, player=player).first()
    return member is not None and (member.is_admin or night.host_id == player.pk)


def merit_of(night: Night, chips: int, rebuys: int, out_at: float | None, before: int) -> tuple[float, ...]:
    """What ranks those who take a place: the greater, the better."""
    if not night.is_knockout:
        return (1, chips - night.chips * rebuys)
    return (2, chips) if out_at is None else (1, out_at, before)


def standings(night: Night) -> list[Standing]:
    """Best first. Chips are as of each player's last finished hand."""
    fields = "player player__name player__avatar status rebuys out_at chips_before final_chips table__number"
    with read_snapshot():
        played = Q(has_played=True) | moved_at_own_table()
        rows = list(
            night.entrants.order_by("pk").values_list(*fields.split(), "left_club", "bot_level", played)
        )
        held = {} if night.is_past else holdings(night.book_id)
    started = night.state not in (Night.State.COMING, Night.State.CANCELLED)
    ranked = []
    for player, name, avatar, status, rebuys, out_at, before, final, table, left_club, level, moved in rows:
        chips = final if final is not None else held.get(player, night.chips)
        net = chips - night.chips * (1 + rebuys)
        absent = started and not moved and status != Status.REMOVED
        if absent:
            merit: tuple[float, ...] = (-1,)
        elif status == Status.REMOVED:
            merit = (0,)
        else:
            merit = merit_of(night, chips, rebuys, out_at, before)
        table = table if status == Status.SEATED and night.ended_at is None else None
        row = Standing(
            None, player, name, avatar, status, chips, rebuys, net, table, absent, left_club, bool(level)
        )
        ranked.append((merit, row))
    ranked.sort(key=lambda each: each[0], reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return [
        row._replace(place=places.setdefault(merit, place)) if started and merit[0] > 0 else row
        for place, (merit, row) in enumerate(ranked, 1)
    ]


class OwnEntry(NamedTuple):
    status: str
    table: str | None  # its code
    rebuys: int
    may_rebuy: bool
    place: int | None
    absent: bool
    may_return: bool
    left_club: bool


def own_entry(
    night: Night, player: Player, rank: Callable[[Night], list[Standing]] = standings
) -> OwnEntry | None:
    """It ranks the field only for someone whose play is over."""
    entrant = night.entrants.filter(player=player).first()
    if entrant is None:
        return None
    table = (
        Seat.objects.filter(player=player, table__night=night).values_list("table__code", flat=True).first()
    )
    place, absent = None, False
    if night.is_past or entrant.out_at is not None:
        place, absent = next(
            ((row.place, row.absent) for row in rank(night) if row.player == player.pk), (None, False)
        )
    return OwnEntry(
        entrant.status,
        table,
        entrant.rebuys,
        entrant.may_rebuy(night),
        place,
        absent,
        entrant.may_return(night),
        entrant.left_club,
    )


def latest_nights(player: Player) -> QuerySet[Night]:
    maybes = player.night_replies.filter(answer=Reply.Answer.MAYBE).values("night")
    nights = nights_of(player.pk) | Night.objects.filter(pk__in=maybes, by_link=True)
    # The ladder has its own page, and its many short knockouts would bury the evenings with friends.
    return nights.exclude(rung__isnull=False, ended_at__isnull=False).order_by("-starts_at", "-pk")
