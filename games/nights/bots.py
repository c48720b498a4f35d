"""The bots that fill a night, and what keeps them from playing on with no person there.

A bot is an entrant like any other, with a wallet in the night's book. A night with a `rung` is one person's
knockout on the ladder, and waits for them.
"""

import random
from collections.abc import Iterable, Sequence
from datetime import timedelta

from accounts.characters import CHARACTERS
from accounts.guests import bot_named
from accounts.reserved_names import BOT_NAMES
from games.models import Entrant, Hand, Night, Seat, clock
from games.nights import exits
from games.nights.lock import Floor
from games.tables.clock.uptime import connected_players
from games.tables.seats.own_seat import forget_missed_turns, give_up_seat

MOST_BOTS = 16
# With no person at their seat for this long, a ladder's knockout pauses, and any other night with bots ends.
PAUSES_AFTER_SECONDS, ENDS_AFTER_SECONDS = 30, 30 * 60
KEPT_PAUSED = timedelta(days=90)
State = Night.State

Cast = Sequence[tuple[str, str]]  # each bot's name and level


def fill(night: Night, cast: Cast = ()) -> None:
    """For a coming night, in place of the bots that it had."""
    night.entrants.exclude(bot_level="").delete()
    cast = cast or [(name, night.bot_level) for name in _names(night.bots)]
    # Always in one order, or two nights that each made the same new bots could deadlock.
    Entrant.objects.bulk_create(
        Entrant(night=night, player=bot_named(name), bot_level=level, has_played=True)
        for name, level in sorted(cast)
    )


def _names(count: int) -> list[str]:
    """One of every style comes before a second of any."""
    left = random.SystemRandom().sample(list(CHARACTERS), len(CHARACTERS))
    firsts = {CHARACTERS[name]: name for name in left}.values()
    return [*firsts, *(name for name in left if name not in firsts), *BOT_NAMES][:count]


def only_bots(night: Night, entrants: Iterable[Entrant]) -> bool:
    return bool(night.bots) and all(each.bot_level for each in entrants)


def look_in(night: Night, now: float) -> None:
    """Pause or end a night that its people have walked away from. The caller holds the night's lock."""
    if not (night.bots and night.is_on):
        return
    people = Seat.objects.filter(table__night=night, bot_level="")
    seats = list(people.values_list("player", "table", "missed_turns"))
    connected = connected_players({table for _, table, _ in seats}, now) if seats else {}
    if any(player in connected[table] for player, table, _ in seats):
        night.attended_at = now
    away = now - max(night.attended_at, night.steady_since)
    if night.state == State.PAUSED:
        if night.rung and now >= kept_until(night):
            night.state = State.ENDING
    elif not night.rung:
        if away >= ENDS_AFTER_SECONDS:
            night.state = State.ENDING
    elif away >= PAUSES_AFTER_SECONDS or any(missed for _, _, missed in seats):
        night.state = State.PAUSED


def kept_until(night: Night) -> float:
    return max(night.attended_at, night.starts_at.timestamp()) + KEPT_PAUSED.total_seconds()


def is_asleep(night: Night) -> bool:
    """Nothing can happen in it until its player is back, so thousands may wait and cost the clock nothing."""
    if not night.rung or night.state != State.PAUSED:
        return False
    return not Hand.objects.filter(table__night=night, ended_at=None).exists()


def holds_the_boot(night: Night) -> bool:
    """A ladder's boot rises only once it has been played, or waiting until it outgrew everyone would win."""
    if not night.rung:
        return False
    since = clock.as_datetime(night.risen_at)
    return not Hand.objects.filter(table__night=night).exclude(ended_at__lt=since).exists()


def welcome_back(floor: Floor) -> None:
    """Or the turn that they missed would pause it again."""
    floor.night.attended_at = floor.now
    for held, seat in floor.seats():
        if not seat.bot_level:
            held.update(seat, sitting_out=False)
            forget_missed_turns(held, seat)


def give_up(floor: Floor) -> None:
    """A ladder's knockout that is ended early is forfeited, or a lead could be turned into a win."""
    chips = exits.chips_in_play(floor)
    for entrant in floor.having(*Entrant.IN_PLAY):
        if not entrant.bot_level:
            exits.step_down(floor.night, entrant, chips[entrant.player_id], floor.now)
            for held in floor.tables.values():
                give_up_seat(held, entrant.player_id)
