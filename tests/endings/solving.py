"""A strategy that gives little away, and strategies that lean from it against one style.

A spot forgets the order of the bets, so self-play alone (CFR+ too) settles on bluffs that a patient rival
sees through. It gives only the start; the strategy then trains against rivals who seek its weakest lines.
Nothing here proves a bound: `tests.bench.best_response` measures the result in the real engine.
"""

import numpy as np

from games.bots.expert.spots import MOVES, STAGES
from tests.endings.game import BLIND, SPOTS, expected

SLIPS = 0.01  # a rival sometimes makes every move, so that each spot has an answer to it
BOLDNESS = 22  # a move that gains a 22nd of the pot against a style becomes e times as likely
DOUBT = 0.3  # added to the chance of each move before leaning, or it would never leave the safe ones
BACKWARDS = range(len(STAGES) - 1, -1, -1)


def shares(weights):
    return weights / weights.sum(-1, keepdims=True)


def _favouring(scores, moves):
    """Each of the `moves` is e times as likely for each point, and none is quite ruled out."""
    scores = np.where(moves, scores, -np.inf)
    return shares(np.exp(np.maximum(scores - scores.max(-1, keepdims=True), -10)) * moves)


def _slipping(game, strategy):
    return (1 - SLIPS) * strategy + SLIPS * shares(game.legal)


def _gains(number, worths, reach, strategy):
    """Of each move over the strategy's own mix, as a share of the pot after a seen bet."""
    worth = expected(worths, reach[number]) / (STAGES[number][1] + 2)
    return worth - (worth * strategy[number]).sum(-1, keepdims=True)


def self_play(game, rounds):
    """Mirror descent, pulled less and less towards playing at random."""
    scores = np.zeros((*SPOTS, len(MOVES)), "f4")
    strategy, values = shares(scores + game.allowed), np.zeros_like(game.starts)
    for pull in np.geomspace(0.2, 0.025, rounds).tolist():
        (reach,) = game.reaches(strategy)
        for number in BACKWARDS:
            worths = game.worths(number, values)
            values[number] = game.values(worths, strategy[number])
            step = 1.5 * np.clip(_gains(number, worths, reach, strategy), -1, 1)
            scores[number] = (scores[number] + step) / (1 + pull)
            # Counting the last step twice foresees the next, which damps the swings of self-play.
            strategy[number] = _favouring(scores[number] + step, game.allowed[number])
    return strategy


def hardened(game, start, ordinary, rounds):
    """Small steps against two rivals who keep close to their best responses, and an `ordinary` one.

    Without the last, it would find ways to lose little to the best, and as much to everybody else.
    """
    strategy, average, rivals = start.copy(), np.zeros_like(start), [start.copy(), start.copy()]
    mine, theirs = np.zeros_like(game.starts), np.zeros_like(game.starts)
    busiest = np.zeros((*SPOTS[:3], 1, 1), "f4")
    for done, pace in enumerate(np.geomspace(2, 0.4, rounds).tolist()):
        if done % 24 == 0:
            # A rival gets stuck in the lines that it knows, so one of them keeps starting again, blind.
            bets = (0.9, 0.5, 0.1)[done // 24 % 3]
            rivals[0][:, BLIND] = (0, bets, 1 - bets, 0)
        rival = ordinary if done % 2 else rivals[done // 2 % 2]
        reach, rivals_reach = game.reaches(strategy, _slipping(game, rival))
        for number in BACKWARDS:
            worths = game.worths(number, mine)
            if rival is not ordinary:
                game.values(worths, rival[number])
                best = _favouring(300 * _gains(number, worths, rivals_reach, rival), game.legal)
                rival[number] += 0.7 * (best - rival[number])
            theirs[number] = game.values(worths, rival[number])

            worths = game.worths(number, theirs)
            mine[number] = game.values(worths, strategy[number])
            # What a spot has learnt under attack, it keeps while the rivals are busy elsewhere.
            traffic = reach[number].sum((2, 3), keepdims=True) + 1e-30
            busiest[number] = np.maximum(0.99 * busiest[number], traffic)
            step = np.clip(_gains(number, worths, reach, strategy), -0.3, 0.3) * traffic / busiest[number]
            strategy[number] = _favouring(
                np.log(strategy[number] + 1e-30) + pace * step, game.allowed[number]
            )
        if done > 0.7 * rounds:
            average += strategy
    return shares(average)


def leaning(game, safe, style, rounds=3):
    """It leaves `safe` only as far as that pays against `style`, so a wrong guess at a style costs less."""
    strategy = safe.copy()
    mine, theirs = np.zeros_like(game.starts), np.zeros_like(game.starts)
    for _ in range(rounds):
        reach, _ = game.reaches(_slipping(game, strategy), style)
        for number in BACKWARDS:
            theirs[number] = game.values(game.worths(number, mine), style[number])
            worths = game.worths(number, theirs)
            # Twice, since the worth of a look is known only once the seen moves are chosen.
            for _ in range(2):
                scores = np.log(safe[number] + DOUBT) + BOLDNESS * _gains(number, worths, reach, strategy)
                strategy[number] = _favouring(scores, game.allowed[number])
                mine[number] = game.values(worths, strategy[number])
    return strategy


def winnings(game, one, other):
    """Boots in 100 hands that `one` wins in the small game, from the deepest start."""
    mine, theirs = np.zeros_like(game.starts), np.zeros_like(game.starts)
    for number in BACKWARDS:
        mine[number] = game.values(game.worths(number, theirs), one[number])
        theirs[number] = game.values(game.worths(number, mine), other[number])
    return float(50 * ((mine - theirs)[0, 0, 0] * game.starts[0, 0, 0]).sum())
