"""Styles that a person can learn to read. A style bends what a bot's level has chosen to do."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots.turn import Turn
from games.engine import Action, Event, View

# As shares of a rival's possible hands that it beats.
GOOD, BAD = 0.65, 0.5
BLUFFS = 0.6
BLIND_BETS = 2  # before a bot that never looks buys a show


def in_style(style: str | None, chosen: Action, view: View, events: Sequence[Event], rng: Random) -> Action:
    if style not in STYLES:
        return chosen
    turn = Turn(view, events)
    return chosen if turn.choosing or "accept" in turn.offers else STYLES[style](turn, chosen, rng)


def _cautious(turn: Turn, chosen: Action, rng: Random) -> Action:
    if turn.blind:
        return turn.look()
    return chosen if turn.standing() >= GOOD else turn.do("pack")


def _bold(turn: Turn, chosen: Action, rng: Random) -> Action:
    return turn.raise_stake() if chosen.type == "bet" else chosen


def _blind(turn: Turn, chosen: Action, rng: Random) -> Action:
    if not turn.blind:  # the table's rules have turned its cards over
        return chosen
    if turn.drawn_out:
        return turn.finish(rng)
    return (turn.me.blind_bets >= BLIND_BETS and turn.compare()) or turn.stay()


def _bluffer(turn: Turn, chosen: Action, rng: Random) -> Action:
    if turn.blind or turn.drawn_out:
        return chosen
    if turn.standing() < BAD and turn.chaals == 0 and "bet" in turn.offers and rng.random() < BLUFFS:
        return turn.raise_stake()
    return turn.stay() if chosen.type == "bet" and turn.standing() >= GOOD else chosen


STYLES: dict[str | None, Callable[[Turn, Action, Random], Action]] = {
    "cautious": _cautious,
    "bold": _bold,
    "blind": _blind,
    "bluffer": _bluffer,
}
