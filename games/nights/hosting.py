"""The controls of a night's host. In a club's night, the club's admins have them too."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.access import announce_change, require_good_standing
from accounts.limits.checks import spend
from accounts.limits.rates import GATHERINGS
from accounts.models import Player
from accounts.refusals import Conflict, Forbidden, Missing, Refused
from games.models import Entrant, Night, clock
from games.nights import bots, timing
from games.nights.director import can_start, cancel, direct, start
from games.nights.lock import Floor, hold_night, on_the_floor, wake
from games.nights.standings import may_host
from games.notices import nights as notices
from games.tables.seats.between_hands import change_seats
from games.tables.settings import clean_voice_link

MOST_EXTENDED = 4 * 3600  # seconds, at one go
State, Status = Night.State, Entrant.Status


def hold_as_host(night: Night, player: Player) -> Night:
    """Call it in a transaction."""
    require_host(night, player)
    return hold_night(night.pk)


def require_host(night: Night, player: Player) -> None:
    require_good_standing(player)
    if not may_host(night, player):
        raise Forbidden("not_host", _("Only the game night's host can do this."))


def state_in_words(night: Night) -> str:
    """Why a night in this state refuses what it would take in another."""
    words: dict[str, str] = {
        State.COMING: _("This game night has not started."),
        State.ENDING: _("The last hands of this game night are being played."),
        State.OVER: _("This game night is over."),
        State.CANCELLED: _("This game night was cancelled."),
    }
    return words.get(night.state) or _("This game night has already started.")


def require_coming(night: Night) -> None:
    if night.state != State.COMING:
        raise Conflict("started", state_in_words(night))


@contextmanager
def _under_way(night: Night, host: Player) -> Iterator[Floor]:
    with transaction.atomic():
        night = hold_as_host(night, host)
        if not night.is_on:
            raise Conflict("not_under_way", state_in_words(night))
        timing.advance(night, clock.synced_now())
        with on_the_floor(night) as floor:
            yield floor
            direct(floor)
        wake(night)


@transaction.atomic
def start_now(night: Night, host: Player) -> None:
    night = hold_as_host(night, host)
    if night.is_on:
        return
    if night.state != State.COMING:
        raise Conflict("over", state_in_words(night))
    if not can_start(night):
        if night.bots and not night.entrants.filter(status=Status.WAITING, bot_level="").exists():
            raise Conflict("too_few_players", _("Bots don't play by themselves. Enter the night first."))
        raise Conflict("too_few_players", _("A game night needs at least two players."))
    start(night, clock.synced_now())
    wake(night)


def set_paused(night: Night, host: Player, paused: bool) -> None:
    with _under_way(night, host) as floor:
        floor.night.state = State.PAUSED if paused else State.RUNNING
        if night.rung and not paused:
            bots.welcome_back(floor)


def _require_own_terms(night: Night) -> None:
    if night.rung:
        raise Conflict("ladder", _("A knockout of the ladder can't be changed."))


def extend(night: Night, host: Player, seconds: int) -> None:
    """A timed night ends later. In a knockout, the boot rises later."""
    if not 1 <= seconds <= MOST_EXTENDED:
        raise Refused(
            "bad_time", _("An extension is at most %(most)s minutes.") % {"most": MOST_EXTENDED // 60}
        )
    with _under_way(night, host) as floor:
        _require_own_terms(night)
        if floor.night.is_knockout:
            floor.night.level_ends += seconds
        else:
            floor.night.length_seconds += seconds


@transaction.atomic
def end(night: Night, host: Player) -> None:
    call_off(hold_as_host(night, host), by=host.pk)


@transaction.atomic
def cancel_before_start(night: Night, host: Player) -> None:
    """A button on a page from before the start must not end a night that has since begun."""
    night = hold_as_host(night, host)
    require_coming(night)
    call_off(night, by=host.pk)


@transaction.atomic
def skip(night: Night, host: Player) -> None:
    night = hold_as_host(night, host)
    require_coming(night)
    if night.series is None:
        raise Conflict("no_repeat", _("This game night does not repeat. You can cancel it instead."))
    call_off(night, by=host.pk)


@transaction.atomic
def call_off(night: Night, by: int | None = None) -> None:
    """It ends after the running hands, or is cancelled if it never started. A series goes on."""
    night = hold_night(night.pk)
    if night.state == State.COMING:
        if night.series and by:
            spend(GATHERINGS, by)  # for the next one
        cancel(night, clock.now(), by)
        notices.cancelled(night, by)
    elif night.is_on:
        night.state = State.ENDING
        with on_the_floor(night) as floor:
            direct(floor)
    wake(night)


@transaction.atomic
def remove_entrant(night: Night, host: Player, player_id: int) -> None:
    """They play the running hand out, take no place, and can't enter again."""
    night = hold_as_host(night, host)
    _require_own_terms(night)
    if night.is_past:
        raise Conflict("over", state_in_words(night))
    with on_the_floor(night) as floor:
        expel(floor, _entrant(floor, player_id))
    wake(night)


def expel(floor: Floor, entrant: Entrant, left_club: bool = False) -> None:
    entrant.set(status=Status.REMOVED, sent_to=None, missing_since=None, left_club=left_club)
    announce_change(entrant.player_id)
    for held, seat in floor.seats():
        if seat.player_id == entrant.player_id:
            held.update(seat, removed=True)
            change_seats(held)


def move_entrant(night: Night, host: Player, player_id: int, table_number: int) -> None:
    """After their running hand, and to stay. If that table is full, someone there makes room."""
    with _under_way(night, host) as floor:
        entrant = _entrant(floor, player_id)
        if not entrant.in_play:
            raise Conflict("not_playing", _("That player is not playing now."))
        table = next((held.table for held in floor.open_tables if held.table.number == table_number), None)
        if table is None:
            raise Missing("no_table", _("This game night has no open table with that number."))
        on_their_way = [
            each
            for each in floor.entrants.values()
            if each.sent_to_id == table.pk and each.is_sent_away and each is not entrant
        ]
        if len(on_their_way) >= table.seat_count:
            raise Conflict("table_full", _("Every seat at this table is taken."))
        entrant.set(sent_to=table)


def _entrant(floor: Floor, player_id: int) -> Entrant:
    if player_id not in floor.entrants:
        raise no_entrant()
    return floor.entrants[player_id]


def no_entrant() -> Missing:
    return Missing("no_entrant", _("That player has not entered this game night."))


@transaction.atomic
def pin_voice_link(night: Night, host: Player, link: str) -> None:
    night = hold_as_host(night, host)
    night.voice_link = clean_voice_link(link)
    with on_the_floor(night) as floor:
        for held in floor.open_tables:
            held.table.voice_link, held.changed = night.voice_link, True
    wake(night)
