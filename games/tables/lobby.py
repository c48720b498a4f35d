"""Lists of tables, each with `taken`, its occupied seats, and `playing`, the people who are really there."""

from collections.abc import Collection
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.clubs.models import Club
from accounts.codes import read_code
from accounts.limits.checks import guessed
from accounts.models import Player
from games.engine.catalog import has_news
from games.engine.game import GameRules
from games.models import Departure, Lease, Presence, Seat, Table, clock
from games.tables.offered import ALL, asks_for_news, games_asked, is_offered
from games.tables.who_may_see import belongs_at, may_enter, no_table, removal_from
from ledger import rows

MOST_LISTED = 60
MOST_SEARCHED = 2000


class Wish(NamedTuple):
    """What a player looks for in the lobby."""

    variant: str = ""
    min_boot: int | None = None
    max_boot: int | None = None
    free_seats: int = 0
    game: str = ""  # as `games_asked` takes it
    lineup: bool = False  # only tables with several variations

    @property
    def games(self) -> list[str]:
        return [key for key in games_asked(self.game) if is_offered(key)]

    def suits(self, rules: GameRules, variants: list[str]) -> bool:
        boot = rules.boot
        in_range = (self.min_boot or boot) <= boot <= (self.max_boot or boot)
        if self.lineup and not variants:
            return False
        if has_news(rules, variants) and not asks_for_news(self.game, self.variant):
            return False
        return in_range and self.variant in (
            "",
            ALL,
            rules.variant,
            *(key.partition(":")[0] for key in variants),
        )


def table_with_code(code: str, viewer: Player | None = None) -> Table:
    return found_by(viewer, tables_with_codes([code]).get(code))


def tables_with_codes(typed: Collection[str]) -> dict[str, Table]:
    """By what was typed. Pass each through `found_by`."""
    codes = {each: read_code(each) for each in typed}
    where = f"code IN ({', '.join(['%s'] * len(codes))})"
    tables = {table.code: table for table in rows.select(Table, where, list(codes.values()))}
    return {each: tables[code] for each, code in codes.items() if code in tables}


def found_by(viewer: Player | None, table: Table | None) -> Table:
    """What a code led to. A club's or a private night's table is found only by a viewer who may enter it."""
    found = guessed(table if table and may_enter(table, viewer) else None, lambda it: belongs_at(it, viewer))
    if found is None:
        raise no_table(removal_from(table, viewer))
    return found


def _open_tables() -> QuerySet[Any]:
    sockets = Presence.objects.filter(
        table=OuterRef("pk"),
        player=OuterRef("seats__player"),
        left_at=None,
        lease__in=Lease.objects.extra(where=[Lease.ALIVE], params=[clock.now()]),
    )
    here = Q(Exists(sockets), seats__sitting_out=False)
    tables = Table.objects.filter(closing=False).defer("play", "coming")
    return tables.annotate(taken=Count("seats"), playing=Count("seats", filter=here))


class Lobby:
    """The listed tables that suit a wish, the busiest first. Only those of a slice are read whole."""

    def __init__(self, wish: Wish) -> None:
        self.wish = wish

    def __getitem__(self, part: slice) -> list[Table]:
        room = F("taken") + self.wish.free_seats
        tables = _open_tables().filter(
            game__in=self.wish.games, listed=True, locked=False, seat_count__gte=room
        )
        busiest = tables.order_by("-playing", "-taken", "-pk")[:MOST_SEARCHED]
        found = busiest.values_list("pk", "rules", "variants", "taken", "playing").iterator(chunk_size=200)
        chosen = list(islice((row for row in found if self.wish.suits(*row[1:3])), part.start, part.stop))
        whole = Table.objects.defer("play", "coming", "seeds").in_bulk([row[0] for row in chosen])
        for pk, _, _, taken, playing in chosen:
            if pk in whole:
                vars(whole[pk]).update(taken=taken, playing=playing)
        return [whole[row[0]] for row in chosen if row[0] in whole]


def listed_tables(wish: Wish) -> list[Table]:
    return Lobby(wish)[:MOST_LISTED]


def tables_of(player: Player) -> list[Table]:
    """Where the player sits, what they have opened and not yet sat at, and what only they can unlock."""
    seated = Seat.objects.filter(player=player).values("table")
    left = Departure.objects.filter(player=player).values("table")
    hosted = Q(host=player) & (Q(locked=True) | ~Q(pk__in=left))
    return list(_open_tables().filter(Q(pk__in=seated) | hosted).order_by("-pk")[:MOST_LISTED])


def tables_of_club(club: Club) -> QuerySet[Table]:
    return _open_tables().filter(club=club, night=None).order_by("-playing", "-taken", "-pk")


def tables_in_clubs_of(player: Player) -> QuerySet[Table]:
    """Those that the player could join, the busiest first."""
    tables = _open_tables().filter(club__in=player.memberships.values("club"), night=None, locked=False)
    elsewhere = tables.exclude(pk__in=Seat.objects.filter(player=player).values("table"))
    return elsewhere.prefetch_related("club").order_by("-playing", "-taken", "-pk")
