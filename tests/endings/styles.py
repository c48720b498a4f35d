"""Sketches of the ways in which players stray from balance. They are blurred, to fit more than one player."""

from typing import NamedTuple

import numpy as np

from games.bots.expert.spots import MOVES, STAGES, STANCES
from games.bots.reads import Read
from tests.endings.game import BET, GIVE_WAY, MIDDLES, RAISE, SHOW, SPOTS
from tests.endings.solving import shares


class Sketch(NamedTuple):
    looks: float  # at each blind turn; the rest are plain bets
    least: float  # the standing below which it packs, whatever the price
    caution: float  # 1 packs what the price says, and 0 nothing
    whims: float  # how often a seen move has nothing to do with the cards


SKETCHES = {
    "careful": Sketch(looks=0.5, least=0.3, caution=1, whims=0.08),
    "tight": Sketch(looks=0.9, least=0.72, caution=1, whims=0.03),
    "loose": Sketch(looks=0.7, least=0.1, caution=0.3, whims=0.5),
    "blind": Sketch(looks=0.01, least=0.3, caution=1, whims=0.08),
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
    strategy[:, 0] = np.array([sketch.looks, 1 - sketch.looks, 0, 0]) + 0.02 * sketch.looks
    for other in range(STANCES):
        chances, may_show = _chances(other), game.legal[1, other, 0, SHOW]
        strong, cost = _above(chances, STRONG), 2 if may_show else 5
        for number, (_, pot) in enumerate(STAGES):
            needed = sketch.caution * cost / (pot + cost + (cost - 2) / 2)
            stays = _above(chances, needed) * _above(MIDDLES, sketch.least)
            moves = np.zeros(strategy.shape[-2:])
            moves[:, GIVE_WAY] = 1 - stays
            moves[:, RAISE], moves[:, BET] = 0.6 * stays * strong, 0.4 * stays * strong
            moves[:, SHOW if may_show else BET] += stays * (1 - strong)
            strategy[number, 1:, other] = (1 - sketch.whims) * moves + sketch.whims * WHIMS
    return shares(strategy * game.legal)
