"""The expert bot: it reads each rival by their own habits, and plays endings from a computed strategy."""

from random import Random

from games.bots import hard
from games.bots.expert import crowd, endings
from games.bots.expert.ranges import ranges
from games.bots.turn import Turn
from games.engine import Action


def play(turn: Turn, rng: Random) -> Action:
    if turn.choosing or turn.variant.foreheads:
        return hard.play(turn, rng)
    table = ranges(turn)
    return endings.play(turn, table, rng) if endings.covers(turn) else crowd.play(turn, table, rng)
