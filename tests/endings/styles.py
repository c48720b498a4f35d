"""Sketches of the ways in which players stray from balance. They are blurred, to fit more than one player."""

from typing import NamedTuple

import numpy as np

from games.bots.expert.spots import MOVES, STAGES, STANCES
from games.bots.reads import Read
from tests.endings.game import BET, GIVE_WAY, MIDDLES, RAISE, SHOW, SPOTS
from tests.endings.solving import shares


class Sketch(NamedTuple):
    looks: float  # at each blind turn; the rest are plain bets
    startled: float  # the same, once the stake is high or the rival has shown strength
    least: float  # the standing below which it packs, whatever the price
    caution: float  # 1 packs what the price says, and 0 nothing
    whims: float  # how often a seen move has nothing to do with the cards
    raises: float = 0.6  # with a strong hand


SKETCHES = {
    "careful": Sketch(looks=0.3, startled=0.9, least=0.3, caution=1, whims=0.04),
    "tight": Sketch(looks=0.9, startled=0.95, least=0.75, caution=0, whims=0.01, raises=0.1),
    "loose": Sketch(looks=0.7, startled=0.7, least=0.1, caution=0.3, whims=0.5),
    "blind": Sketch(looks=0.01, startled=0.01, least=0.3, caution=1, whims=0.08),
}
WHIMS = np.array([0, 0.6, 0.2, 0.2])
STRONG = 0.72  # with a better chance it raises, and with a worse it asks for a show


def _above(values, threshold):
    return 1 / (1 + np.exp((threshold - values) / 0.04))


def _chances(stance):
    """Of each band, as an ordinary player sees them against this stance."""
    read = Read()
    read.pressure = max(stance - 1, 0)
    return np.array([read.beaten_by(standing) for standing in MIDDLES])


def strategy_of(game, sketch):
    strategy = np.zeros((*SPOTS, len(MOVES)), "f4")
    for other in range(STANCES):
        chances, may_show = _chances(other), game.legal[1, other, 0, SHOW]
        strong, cost = _above(chances, STRONG), 2 if may_show else 5
        for number, (depth, pot) in enumerate(STAGES):
            looks = sketch.startled if depth > 1 or other > 2 else sketch.looks
            strategy[number, 0, other] = np.array([looks, 1 - looks, 0, 0]) + 0.02 * looks
            needed = sketch.caution * cost / (pot + cost + (cost - 2) / 2)
            stays = _above(chances, needed) * _above(MIDDLES, sketch.least)
            moves = np.zeros(strategy.shape[-2:])
            moves[:, GIVE_WAY] = 1 - stays
            moves[:, RAISE], moves[:, BET] = (
                sketch.raises * stays * strong,
                (1 - sketch.raises) * stays * strong,
            )
            moves[:, SHOW if may_show else BET] += stays * (1 - strong)
            strategy[number, 1:, other] = (1 - sketch.whims) * moves + sketch.whims * WHIMS
    return shares(strategy * game.legal)
