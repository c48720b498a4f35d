"""The expert bot: it reads each rival by their own habits, and plays endings from a computed strategy."""

from random import Random

from games.bots import hard
from games.bots.expert import crowd, endings
from games.bots.expert.ranges import ranges
from games.bots.habits import bets_tell_all
from games.bots.turn import Turn
from games.engine import Action


def play(turn: Turn, rng: Random) -> Action:
    if not bets_tell_all(turn.variant):
        return hard.play(turn, rng)
    if len(turn.rivals) == 1 and len(turn.view.pots) == 1:
        return endings.play(turn, ranges(turn), rng)
    return crowd.play(turn, ranges(turn), rng)
