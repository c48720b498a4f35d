"""Bots: a seat's view in, an action out. docs/bots.md says how each level plays."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots import easy, expert, hard, medium
from games.bots.habits import Habits
from games.bots.turn import Turn
from games.engine import Action, Event, View

Strategy = Callable[[Turn, Random], Action]

STRATEGIES: dict[str, Strategy] = {
    "easy": easy.play,
    "medium": medium.play,
    "hard": hard.play,
    "expert": expert.play,
}
LEVELS = ("easy", "medium", "hard", "expert")
LEARNER = "expert"  # habits are kept only where it plays


def choose(
    level: str, view: View, events: Sequence[Event], rng: Random, habits: Sequence[Habits] = ()
) -> Action:
    """The action of the bot that `view` waits for. `events` are the hand's latest public events."""
    return STRATEGIES[level](Turn(view, events, habits), rng)


def pause(view: View, rng: Random) -> float:
    """How many seconds a bot thinks. Only what everyone can see counts, so its timing is no tell."""
    if view.to_act is not None and not view.players[view.to_act].seen:
        return rng.triangular(0.6, 1.6, 0.8)
    weighty = view.asker is not None or view.stake >= 4 * view.rules.boot
    return rng.triangular(0.8, 2.5, 1.8 if weighty else 1.1)
