"""One version of a table, whole and immutable: what rooms keep, and what a change publishes."""

from collections.abc import Sequence

import msgspec

from accounts.avatars import avatar_url
from accounts.models import Player
from games.engine.game import Json
from games.models import Seat, Table, Visitor
from games.models.notes import NightNote
from games.models.state import Coming, Play
from games.tables.state.names import called_among
from games.tables.state.rows import people_at, versions_of
from ledger import rows


class Terms(msgspec.Struct, frozen=True, kw_only=True):
    """A table's settings. All of them are public."""

    code: str
    name: str
    seats: int
    game: str
    rules: Json
    rules_version: int
    variants: tuple[str, ...]
    goes_round: bool = False
    turn_seconds: int
    time_bank_seconds: int
    pause_seconds: int
    untimed: bool = False
    min_buy_in: int
    max_buy_in: int
    min_stack: int
    listed: bool
    host: int | None
    paused: bool
    locked: bool
    watchers: bool
    closing: bool
    closed: bool
    in_club: bool
    night: NightNote | None
    number: int | None


class Sitter(msgspec.Struct, frozen=True, kw_only=True):
    seat: int
    player: int
    bot: str | None
    stack: int
    set_aside: int = 0
    sitting_out: bool
    leaving: bool
    removed: bool
    moving: bool
    avatar: str | None
    agreed: bool
    took_over_from: int | None


class Bystander(msgspec.Struct, frozen=True):
    player: int
    role: str  # a `Visitor.Role`
    seat: int | None
    moved_to: str


class Snapshot(msgspec.Struct, frozen=True, kw_only=True):
    id: int
    version: int
    terms: Terms
    sitters: tuple[Sitter, ...]
    bystanders: tuple[Bystander, ...]
    names: dict[int, str]
    play: Play | None
    coming: Coming
    voice_link: str = ""
    called: dict[str, str] = {}  # by name

    def sitter(self, player: int | None) -> Sitter | None:
        for sitter in self.sitters:
            if sitter.player == player:
                return sitter
        return None

    def bars(self, player: int | None) -> bool:
        barred = any(each.player == player and each.role == Visitor.Role.BARRED for each in self.bystanders)
        return barred and self.sitter(player) is None

    def where_moved(self, player: int | None) -> str | None:
        for each in self.bystanders:
            if each.player == player:
                return each.moved_to or None
        return None

    def refused_claim(self, player: int | None) -> int | None:
        refused = (
            each for each in self.bystanders if (each.player, each.role) == (player, Visitor.Role.REFUSED)
        )
        return next((each.seat for each in refused), None)

    def shuts_out(self, player: int | None) -> bool:
        if self.terms.watchers or self.sitter(player):
            return False
        return player is None or player != self.terms.host


def group_of(table_id: int) -> str:
    return f"table.{table_id}"


def load_snapshot(table_id: int) -> Snapshot:
    (loaded,) = load_snapshots([table_id])
    if isinstance(loaded, Exception):
        raise loaded
    return loaded


def load_snapshots(table_ids: Sequence[int]) -> list[Snapshot | Exception]:
    loaded: dict[int, Snapshot] = {}
    wanted = set(table_ids)
    while wanted:
        tables = rows.select(Table, f"id {rows.among(wanted)}")
        (seats, visitors), versions = people_at(wanted), versions_of(wanted)
        # These rows change only together with the version, so an unchanged one proves them consistent.
        for table in tables:
            if versions.get(table.pk) == table.version:
                loaded[table.pk] = snapshot_of(table, seats[table.pk], visitors[table.pk])
        wanted = versions.keys() - loaded.keys()
    return [loaded.get(pk) or Table.DoesNotExist(f"There is no table {pk}.") for pk in table_ids]


def snapshot_of(table: Table, seats: Sequence[Seat], visitors: Sequence[Visitor]) -> Snapshot:
    numbers = {seat.pk: seat.number for seat in seats}
    people = _people(table, seats, visitors)
    return Snapshot(
        id=table.pk,
        version=table.version,
        terms=_terms(table),
        sitters=tuple(_sitter(table, seat) for seat in seats),
        bystanders=tuple(
            Bystander(each.player_id, each.role, numbers.get(each.claims_id or 0), each.moved_to)
            for each in visitors
        ),
        names={pk: player.name for pk, player in people.items()},
        called={} if table.listed else called_among(people.values()),
        play=table.play,
        coming=table.coming,
        voice_link=table.voice_link,
    )


def _terms(table: Table) -> Terms:
    return Terms(
        code=table.code,
        name=table.name,
        seats=table.seat_count,
        game=table.game,
        rules=table.rules.to_json(),
        rules_version=table.rules_version,
        variants=tuple(table.variants),
        goes_round=table.goes_round,
        turn_seconds=table.turn_seconds,
        time_bank_seconds=table.time_bank_seconds,
        pause_seconds=table.pause_seconds,
        untimed=table.untimed,
        min_buy_in=table.min_buy_in,
        max_buy_in=table.max_buy_in,
        min_stack=table.min_stack,
        listed=table.listed,
        host=table.host_id,
        paused=table.paused,
        locked=table.locked,
        watchers=table.watchers,
        closing=table.closing,
        closed=table.closed_at is not None,
        in_club=table.club_id is not None,
        night=table.night_note,
        number=table.number,
    )


def _sitter(table: Table, seat: Seat) -> Sitter:
    return Sitter(
        seat=seat.number,
        player=seat.player_id,
        bot=seat.bot_level or None,
        stack=seat.stack,
        set_aside=seat.set_aside,
        sitting_out=seat.sitting_out and not table.deals_everyone,
        leaving=seat.leaving,
        removed=seat.removed,
        moving=seat.moving,
        avatar=avatar_url(seat.player.avatar),
        agreed=seat.agreed_version == table.rules_version,
        took_over_from=seat.took_over_from_id,
    )


def _people(table: Table, seats: Sequence[Seat], visitors: Sequence[Visitor]) -> dict[int, Player]:
    people = {seat.player_id: seat.player for seat in seats}
    wanted = {
        visitor.player_id
        for visitor in visitors
        if visitor.role not in (Visitor.Role.BARRED, Visitor.Role.MOVED)
    }
    wanted.update(seat.took_over_from_id for seat in seats if seat.took_over_from_id)
    wanted.update(table.play.players if table.play else ())
    if others := wanted - people.keys():
        people.update(Player.objects.in_bulk(others))
    return people
