"""A player's action, judged by the game against a table's last known state. It touches no database."""

import random
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.refusals import Conflict, Refused
from games import bots
from games.engine.catalog import GAMES, game_of
from games.engine.game import CLOSE, SHOW_CARDS, WITHDRAW, Action, Json, State
from games.models.clock import as_datetime
from games.models.state import KEPT_EVENTS, Logged, Play, bank_for
from games.tables.engine_errors import as_refusals
from games.tables.state.snapshot import Snapshot


class Request(NamedTuple):
    table_id: int
    player: int  # from the login, never from a frame
    key: str
    hand: int
    turn: int | None
    type: str
    amount: int | None = None
    details: Json | None = None
    language: str = ""


class Move(NamedTuple):
    after: Snapshot  # one version on from the one that it was judged against
    play: Play
    due: datetime  # the table's next `due_at`
    action: Action  # with the amount that it cost
    cause: str
    key: str | None
    at: float

    @property
    def table_id(self) -> int:
        return self.after.id

    @property
    def player(self) -> int:
        return self.play.players[self.action.player]

    @property
    def ends_hand(self) -> bool:
        return self.play.hand.over and self.action.type != SHOW_CARDS

    @property
    def is_plain(self) -> bool:
        """It changes only its hand: it can't settle it, close its window or free a seat."""
        play = self.play
        return self.player in play.at_stake and not play.awaits_only_onlookers


def judge(snapshot: Snapshot, request: Request, now: float) -> Move:
    play, sitter = snapshot.play, snapshot.sitter(request.player)
    if (
        play is None
        or play.id != request.hand
        or (play.hand.turn != request.turn and GAMES[play.game].ends_turn(request.type))
    ):
        raise Conflict("stale", _("The hand has moved on, so this action was not played."))
    position = play.position_of(request.player)
    if position is None and play.window is not None and snapshot.terms.paused:
        raise Conflict("paused", _("The host has paused this table, so it takes no wagers."))
    if position is None or sitter is None:
        raise Conflict("not_in_hand", _("You are not in this hand."))
    if sitter.leaving:
        raise Conflict("leaving", _("You have left the table."))
    if request.type in (WITHDRAW, CLOSE):
        raise Refused("bad_action", _("Only the table can do this."))
    with as_refusals():
        action = Action(position, request.type, request.amount, details=request.details)
        return make_move(snapshot, action, now, key=request.key)


def make_move(
    snapshot: Snapshot, action: Action, now: float, cause: str = "", key: str | None = None
) -> Move:
    """People, bots and the clock all act through this. It raises the engine's error if that is illegal."""
    play, index, turn_seconds = snapshot.play, action.player, snapshot.terms.turn_seconds
    assert play is not None
    game, before = GAMES[play.game], play.hand
    hand, events = game.apply(before, action)
    log = (*play.log, Logged(events[0], cause), *map(Logged, events[1:]))[-KEPT_EVENTS:]
    play = replace(play, hand=hand, log=log, logged=play.logged + len(events), last_events=len(events))
    counts = game.ends_turn(action.type)
    if counts:
        overrun = 0 if snapshot.terms.untimed and not cause else now - play.turn_started - turn_seconds
        play = _charge(play, index, overrun, cause == "timeout")
    # While several players act at once, the turn and its clock are the same for them all.
    new_turn = (counts and hand.turn != before.turn) or not before.waits_for
    if new_turn:
        play = replace(play, turn_started=now)

    awaited = [sitter for player in play.waits_for if (sitter := snapshot.sitter(player))]
    bot = bool(awaited) and all(sitter.bot for sitter in awaited)
    # A bot takes a moment before each of its actions, also within one turn.
    if awaited and (new_turn or (bot and index in hand.waits_for)):
        play = replace(play, due=wait_until(hand, bot, now, turn_seconds, play.banks))
    after = replace(snapshot, version=snapshot.version + 1, play=play)
    due = as_datetime(turn_due(play, any(sitter.leaving for sitter in awaited)))
    return Move(after, play, due, action._replace(amount=events[0].amount), cause, key, now)


def _charge(play: Play, index: int, overrun: float, timed_out: bool) -> Play:
    banks, missed = list(play.banks), list(play.missed)
    banks[index] = round(max(0.0, banks[index] - max(0.0, overrun)), 3)
    missed[index] = missed[index] + 1 if timed_out else 0
    return replace(play, banks=tuple(banks), missed=tuple(missed), timeouts=play.timeouts + timed_out)


def wait_until(hand: State, bot: bool, now: float, turn_seconds: int, banks: Sequence[float]) -> float:
    """When the clock acts for those whose turn starts now."""
    if bot:
        return now + bots.pause(game_of(hand.rules).view(hand, hand.waits_for[0]), random.SystemRandom())
    return now + turn_seconds + bank_for(hand, banks)


def restarted(play: Play, at: float, turn_seconds: int) -> Play:
    """With a whole new turn for the people whom it waits for."""
    return replace(play, turn_started=at, due=wait_until(play.hand, False, at, turn_seconds, play.banks))


def turn_due(play: Play, leaving: bool) -> float:
    """The clock acts for a player who is leaving as soon as their turn comes."""
    return play.turn_started if leaving else play.due
