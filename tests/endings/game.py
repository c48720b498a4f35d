"""The small game of `games.bots.expert.spots`, in arrays: what each move is worth, and who gets where.

A strategy is indexed by stage, the actor's stance, the other's stance, the actor's band and the move.
Values and reaches have the other's band in place of the move. A value is what the actor will still win,
less what they will still pay, so the two players' values add up to the pot.
"""

import numpy as np

from games.bots.expert.ranges import KEPT_BY_A_BET
from games.bots.expert.spots import ALL_IN, BANDS, DEPTHS, LARGEST_POT, MOVES, PRESSURE, STAGES, STANCES

GIVE_WAY, BET, RAISE, SHOW = range(len(MOVES))
NUMBERS = {stage: number for number, stage in enumerate(STAGES)}
WIDTHS = np.diff([0, *BANDS]).astype("f4")
MIDDLES = np.array(BANDS, "f4") - WIDTHS / 2
WINS = (np.sign(MIDDLES[:, None] - MIDDLES) + 1) / 2
SPOTS = (len(STAGES), STANCES, STANCES, len(BANDS))
COMPARED = np.tile(WINS, (STANCES, STANCES, 1, 1))  # each player's share of the pot, once one is all-in
BLIND, SEEN = slice(0, 1), slice(1, None)


def _stances_after(move):
    """A matrix from a seen player's stance to their next."""
    steps = np.zeros((STANCES - 1, STANCES - 1), "f4")
    for pressure in range(STANCES - 1):
        steps[pressure, min(pressure + PRESSURE[MOVES[move]], STANCES - 2)] = 1
    return steps


AFTER = {move: _stances_after(move) for move in (BET, RAISE)}


def _next_stages(depth, pot, price, move):
    """Each with its chance: half a stake is rounded either way."""
    if move == BET:
        return [(depth, pot + price, 1)]
    half = pot // 2 + price
    return [(depth + 1, half, 0.5), (depth + 1, half + 1, 0.5)] if pot % 2 else [(depth + 1, half, 1)]


def _handed_over(array):
    """The same, as the other player sees it."""
    return array.transpose(1, 0, 3, 2)


def _range_of(stance):
    """Of a player who comes out of a crowd with this stance."""
    kept = KEPT_BY_A_BET ** max(stance - 1, 0)
    weights = WIDTHS * (np.exp(-(((1 - MIDDLES) / kept) ** 3)) + 0.05 * kept if stance > 1 else 1)
    return weights / weights.sum()


class Game:
    def __init__(self, seen_may_show_blind):
        self.legal = np.ones((STANCES, STANCES, 1, len(MOVES)), "f4")
        self.legal[SEEN, BLIND, :, SHOW] = seen_may_show_blind
        self.allowed = np.tile(self.legal, (len(STAGES), 1, 1, len(BANDS), 1))
        for number, (depth, pot) in enumerate(STAGES):
            # Of its own accord, the bot makes no plain bet that a reply could carry out of the small game.
            for actors, price in ((BLIND, 1), (SEEN, 2)):
                if pot + price + 2 >= LARGEST_POT < ALL_IN * DEPTHS[depth]:
                    self.allowed[number, actors, ..., BET] = 0
            # Nor does it bluff a blind player, who could make it pay two for one with a whole deep stack.
            # The gain would be slight, and any slip of the small game would cost a hundred times as much.
            if DEPTHS[depth] >= 50 and not seen_may_show_blind:
                self.allowed[number, SEEN, BLIND, np.less(MIDDLES, 0.61 - pot / 200), BET:] = 0
            # A war of blind raises is lost by whoever runs out first, which depths are too rough to tell.
            if depth >= 2:
                self.allowed[number, BLIND, BLIND, :, BET:SHOW] = 0
            # A blind show for the boots alone is safe, and a sure loss against anybody.
            if pot < 4:
                self.allowed[number, BLIND, BLIND, :, SHOW] = 0

        # Most endings are whole hands between two. The rest are left by a crowd, with any pot and stances.
        starts = np.full(SPOTS[:3], 1e-6, "f4")
        for depth, weight in enumerate((1, 0.1, 0.1, 0.1, 0.1, 0.1)):
            starts[NUMBERS[depth, 2], 0, 0] = weight
        ranges = np.array([_range_of(stance) for stance in range(STANCES)], "f4")
        self.starts = starts[..., None, None] * ranges[:, None, :, None] * ranges[None, :, None, :]

    def worths(self, number, others_values):
        """By move, the values at this stage, but for a look: that is worth whatever the actor does next."""
        depth, pot = STAGES[number]
        worths = np.zeros((len(MOVES), *self.starts.shape[1:]), "f4")
        for actors, price in ((BLIND, 1), (SEEN, 2)):
            worths[SHOW, actors] = (pot + price) * WINS - price
            for move, scale in ((BET, 1), (RAISE, 2)):
                mine = -price
                for deeper, bigger, chance in _next_stages(depth, pot, price, move):
                    later = NUMBERS.get((deeper, bigger))
                    theirs = bigger * COMPARED if later is None else others_values[later]
                    mine = mine + chance * (bigger - _handed_over(theirs)[actors])
                worths[move, actors] = scale * (mine[AFTER[move].argmax(1)] if actors is SEEN else mine)
        return worths

    def values(self, worths, strategy):
        """At one stage. It fills in the worth of a look."""
        values = np.empty_like(worths[0])
        values[SEEN] = np.einsum("kabmo,abmk->abmo", worths[:, SEEN], strategy[SEEN])
        worths[GIVE_WAY, 0] = values[1]
        values[BLIND] = np.einsum("kabmo,abmk->abmo", worths[:, BLIND], strategy[BLIND])
        return values

    def reaches(self, *strategies):
        """How often each acts at each spot with each pair of hands: two strategies, or one against itself."""
        reaches = [self.starts.copy() for _ in strategies]
        for number, (depth, pot) in enumerate(STAGES):
            for own, others, strategy in zip(reaches, reaches[::-1], strategies, strict=True):
                here, moves = own[number], strategy[number]
                here[1] += here[0] * moves[0, ..., GIVE_WAY, None]
                for actors, price in ((BLIND, 1), (SEEN, 2)):
                    for move in (BET, RAISE):
                        flow = here[actors] * moves[actors, ..., move, None]
                        if actors is SEEN:
                            flow = (AFTER[move].T @ flow.reshape(len(flow), -1)).reshape(flow.shape)
                        for deeper, bigger, chance in _next_stages(depth, pot, price, move):
                            if (deeper, bigger) in NUMBERS:
                                _handed_over(others[NUMBERS[deeper, bigger]])[actors] += chance * flow
        return reaches


def expected(worths, reach):
    """What each move is worth to the actor, who knows their own band only if they have seen it."""
    totals, weights = np.einsum("kabmo,abmo->abmk", worths, reach), reach.sum(-1, keepdims=True)
    totals[BLIND], weights[BLIND] = totals[BLIND].sum(2, keepdims=True), weights[BLIND].sum(2, keepdims=True)
    return totals / (weights + 1e-30)
