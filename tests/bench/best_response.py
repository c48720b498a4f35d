"""How much a player who is trained against one bot can win from it, at two seats in the real engine.

Training walks the hand's tree with the engine, asks the bot what it does with each of many hands, and
keeps the best answer for each hand of its own. It looks only so far and bets only the least or the most,
so a perfect rival would win more. The score comes from fresh deals, on which it sees only its own view.
"""

import argparse
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import combinations, pairwise
from random import Random

import numpy as np

from games.bots import STRATEGIES, hard, simulation
from games.bots.reads import reads
from games.bots.turn import Turn
from games.engine import Rules, apply, deal, view
from games.engine.cards import PACK
from games.engine.odds import standing

RULES, STACK = Rules(10), 1000
BANDS = [1 - (1 - step / 40) ** 1.5 for step in range(1, 41)]
WIDTHS = np.diff([0, *BANDS])
WINS = (np.sign(np.subtract.outer(BANDS, BANDS)) + 1) / 2
# What a rival may have led the expert to believe, for each style that it leans against.
FEINTS = {
    "careful": {"blind": {"see": 50, "bet": 50}, "first_of_two": {"pack": 45, "bet": 55}},
    "tight": {"blind": {"see": 100}, "first_of_two": {"pack": 80, "bet": 20}},
    "loose": {"blind": {"see": 100}, "first_of_two": {"bet": 100}},
    "blind": {"blind": {"bet": 100}},
}


def typical_hands():
    hands = sorted(combinations(PACK, 3), key=lambda cards: standing(cards, RULES))
    return [hands[int(middle * len(hands))] for middle in BANDS - WIDTHS / 2]


def moves(turn):
    """In a fixed order. A blind player has no reason to pack."""
    first = turn.look() if turn.blind else turn.do("pack")
    return list(dict.fromkeys([first, turn.compare() or first, turn.stay(), turn.raise_stake()]))


def line_of(seat, events):
    return seat, *((event.type, event.amount) for event in events)


class BestResponse:
    """A strategy, trained as it is made. Lines less likely than `least` are cut short."""

    def __init__(self, level, habits, least):
        self.bot, self.habits, self.least = STRATEGIES[level], habits, least
        self.hands, self.rng = typical_hands(), Random("training")
        self.answers, self.replies = {}, {}
        start = deal(RULES, [STACK] * 2, [["AS", "KS", "QS"], ["2H", "7D", "9C"]], 1)
        self.expects = 50 * sum(WIDTHS @ self._worth(start, (), seat, WIDTHS) for seat in (0, 1)) / RULES.boot

    def __call__(self, turn, rng):
        answers = self.answers.get(line_of(turn.index, turn.events))
        if answers is None:
            return hard.play(turn, rng)
        return moves(turn)[answers[0 if turn.blind else bisect_left(BANDS, turn.standing())]]

    def _worth(self, hand, events, seat, theirs):
        """The chips that each own band wins, summed over how likely each of the bot's is to get here."""
        if hand.over:
            packed = [player.status == "packed" for player in hand.players]
            wins = np.full(len(BANDS), theirs.sum() * packed[1 - seat]) if any(packed) else WINS @ theirs
            return sum(hand.pots) * wins - hand.players[seat].paid * theirs.sum()
        if hand.to_act != seat:
            ranges = self._ranges_by_action(hand, events, theirs)
            return sum(self._after(hand, events, seat, each, action) for action, each in ranges.items())
        turn = Turn(view(hand, seat), events)
        options = moves(turn)
        tried = list(range(len(options)))
        if theirs.sum() * 0.2 ** _changes_of_pace(seat, events) < self.least:
            tried = [0, 1 if turn.compare() else tried[-1]]
        worths = np.array([self._after(hand, events, seat, theirs, options[each]) for each in tried])
        best = np.full(len(BANDS), (worths @ WIDTHS).argmax()) if turn.blind else worths.argmax(0)
        self.answers[line_of(seat, events)] = np.array(tried, "u1")[best].tobytes()
        return worths[best, range(len(BANDS))]

    def _after(self, hand, events, seat, theirs, action):
        hand, news = apply(hand, action)
        return self._worth(hand, events + news, seat, theirs)

    def _ranges_by_action(self, hand, events, theirs):
        bot, ranges = hand.to_act, defaultdict(lambda: np.zeros(len(BANDS)))
        # A bot is not asked again about the same chips, paid in another order.
        bets = Counter((each.player, each.type, each.blind) for each in events)
        pressures = [read.pressure for read in reads(view(hand, bot), events)]
        replies = self.replies.setdefault(
            (bot, hand.stake, *hand.stacks, *pressures, *sorted(bets.items())), {}
        )
        for band in np.flatnonzero(theirs).tolist() if hand.players[bot].seen else [None]:
            bands = slice(None) if band is None else band
            if band not in replies:
                habits = [{} if index == bot else self.habits for index in (0, 1)]
                turn = Turn(view(hand.holding(bot, self.hands[band or 0]), bot), events, habits)
                tries = int(np.clip(100 * np.sqrt(theirs[bands].sum()), 3, 100))
                taken = Counter(self.bot(turn, self.rng) for _ in range(tries))
                replies[band] = [(action, count / tries) for action, count in taken.items()]
            for action, odds in replies[band]:
                ranges[action][bands] = odds * theirs[bands]
        return ranges


def _changes_of_pace(seat, events):
    """Between plain bets and raises. Steady lines are followed furthest, since there are few of them."""
    stakes = [
        (None, RULES.boot),
        *((e.player, e.amount // (1 if e.blind else 2)) for e in events if e.type == "bet"),
    ]
    raised = [stake > before for (_, before), (player, stake) in pairwise(stakes) if player == seat]
    return sum(one != other for one, other in pairwise(raised))


def score(rival, level, options, sitting=None):
    simulation.PLAYERS["best response"], tally = rival, simulation.Tally()
    for played in simulation.simulate(
        ["best response", level], RULES, STACK, options.hands, options.seed, sitting
    ):
        tally.add(played)
    return "{:+.1f} ± {:.1f}".format(*tally.score("best response"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=STRATEGIES)
    parser.add_argument("--feint", choices=FEINTS, help="train against an expert that believes this")
    parser.add_argument("--least", type=float, default=0.01, help="less looks further, and takes longer")
    parser.add_argument("--hands", type=int, default=16_000)
    parser.add_argument("--seed", type=int, default=4711)
    options = parser.parse_args()
    rival = BestResponse(options.level, FEINTS.get(options.feint, {}), options.least)
    print(f"{len(rival.answers):,} decisions trained, which expect {rival.expects:+.1f}", flush=True)
    print(f"against {options.level}: {score(rival, options.level, options)} boots in 100 hands", flush=True)
    if options.level == "expert" and not options.feint:
        print(f"if it remembers nothing: {score(rival, options.level, options, sitting=1)}")
