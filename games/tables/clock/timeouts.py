"""What the clock does about a turn: move a bot, time a player out, or give back lost time."""

import logging
import random

from msgspec.structs import replace

from accounts.characters import CHARACTERS
from games import bots
from games.bots.styles import in_style
from games.engine.catalog import GAMES
from games.models import Action, Presence, Seat
from games.models.state import Play
from games.tables.clock.lost_time import cut_off, loss_of, seconds_lost
from games.tables.clock.untimed import holds_the_turn
from games.tables.hand.habits import habits_of
from games.tables.hand.moves import make_move, restarted
from games.tables.hand.window import close_window
from games.tables.lock import Held
from ledger import rows

log = logging.getLogger(__name__)
MISSES_TO_SIT_OUT = 2
SOONEST_LOOK, LATEST_LOOK = 0.05, 1  # seconds until a turn that can't be judged yet is looked at again


def tend_turn(held: Held, play: Play) -> None:
    awaited = [held.own_seat(player) for player in play.waits_for]
    if leaving := [seat for seat in awaited if seat.leaving]:
        _forfeit(held, play, leaving, Action.Cause.LEFT)
    elif not awaited or held.now < play.due:
        return
    elif awaited[0].bot_level:
        _move_bot(held, play, awaited[0])
    elif not holds_the_turn(held, play, awaited[0].player_id):
        _time_out(held, play, awaited)


def _time_out(held: Held, play: Play, seats: list[Seat]) -> None:
    """Only once it is sure that the site has served every one of them for a whole turn."""
    losses = [loss_of(held, play, seat.player_id) for seat in seats]
    until = min(loss.known_until for loss in losses)
    if until < play.due:
        # A process is silent, or holds an action for this table. It will say what was lost, or be gone.
        held.look_again = held.now + min(max((held.now - play.due) / 4, SOONEST_LOOK), LATEST_LOOK)
    elif any(loss.dead or loss.dropped for loss in losses):
        _note([each for loss in losses for each in loss.dead], "excused_at", held.now)
        start_turn_again(held, play)
    elif play.due + (lost := seconds_lost(losses, play, until)) > until:
        started, due = play.turn_started + lost, play.due + lost
        held.table.play = replace(play, turn_started=started, due=due, made_up_until=until)
        held.changed = True
    elif play.window:
        close_window(held)
    else:
        for seat in seats:
            if play.missed[play.players.index(seat.player_id)] + 1 >= MISSES_TO_SIT_OUT:
                held.update(seat, sitting_out=True)
        _forfeit(held, play, seats, Action.Cause.TIMEOUT)


def welcome_back(held: Held, play: Play, player: int) -> None:
    """This awaited player has just got through. If the site had cut them off, the turn starts again."""
    was_cut_off, dead = cut_off(held, play, player)
    if was_cut_off:
        _note(dead, "back_at", held.now)
        start_turn_again(held, play)


def start_turn_again(held: Held, play: Play) -> None:
    held.table.play = restarted(play, held.now, held.table.turn_seconds)
    held.changed = True


def _note(presences: list[Presence], column: str, now: float) -> None:
    """So that each death is made up for once. They stay open, for their process may only be frozen."""
    rows.update(Presence, [{"id": each.pk, column: now} for each in presences])


def _forfeit(held: Held, play: Play, seats: list[Seat], cause: str) -> None:
    for seat in seats:
        # One player's forfeit may have ended the turn for the rest.
        now = held.table.running
        if now and now.hand.turn == play.hand.turn and seat.player_id in now.waits_for:
            action = GAMES[play.game].forfeit(now.hand, now.players.index(seat.player_id))
            held.record(make_move(held.snapshot(), action, held.now, cause))


def _move_bot(held: Held, play: Play, seat: Seat) -> None:
    snapshot, view = held.snapshot(), GAMES[play.game].view(play.hand, play.position_of(seat.player_id))
    try:
        events, rng = [each.event for each in play.log], random.SystemRandom()
        habits = habits_of([held.own_seat(player) for player in play.players])
        action = bots.choose(seat.bot_level, view, events, rng, habits)
        action = in_style(CHARACTERS.get(seat.player.name), action, view, events, rng)
        held.record(make_move(snapshot, action, held.now))
    except Exception:
        # A broken bot must not hold up the people at its table.
        log.exception("A bot failed to choose in hand %s", play.id)
        _forfeit(held, play, [seat], Action.Cause.CHOSEN)
