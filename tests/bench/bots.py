"""How fast the bots decide, and what a variant's first use costs. `--strength` plays the matches instead."""

import argparse
import gc
import subprocess
import sys
import time
from ast import literal_eval
from random import Random

from games import bots
from games.bots.baselines import BASELINES
from games.bots.simulation import Tally, simulate
from games.engine import ALL_VARIANTS, Rules, apply, view
from games.engine.cards import PACK
from games.engine.odds import frequencies
from games.engine.teen_patti.dealing import from_deck
from games.engine.teen_patti.hints import hint
from tests.engine.variations import rules_of

MATCHES = [("medium", "easy"), ("hard", "medium"), *(("hard", name) for name in BASELINES)]
GAMES = ("classic", "muflis", "ak47")
CLOSE = ("colour_joker", "kiss_miss_bliss", "auction")  # hard leads medium by less here, so they play longer


def dealt(case, rng, seats=6):
    rules = rules_of(case)
    return from_deck(rules, [1000] * min(seats, rules.variation.max_players), 0, rng.sample(PACK, len(PACK)))


def timed(work, *arguments):
    """Milliseconds of CPU, and the result."""
    start = time.thread_time()
    result = work(*arguments)
    return (time.thread_time() - start) * 1000, result


def play_timed(hand, level, rng):
    times, events = [], ()
    while not hand.over:
        took, action = timed(bots.choose, level, view(hand, hand.to_act), events, rng)
        hand, news = apply(hand, action)
        times.append(took)
        events += news
    return times, hand


def first_use(case, which):
    """In a fresh process: the slowest decision and then a hint, or the frequencies."""
    hand = dealt(case, rng := Random(1))
    if which == "frequencies":
        return timed(frequencies, hand.rules.variation)[0]
    times, end = play_timed(hand, "hard", rng)
    return max(times) + timed(hint, end, 0)[0]


def first_uses(recipes):
    for which in ("play", "frequencies"):
        times = {}
        for case in (*ALL_VARIANTS, *range(recipes)):
            command = [sys.executable, "-m", "tests.bench.bots", "--first-use", repr(case), which]
            times[case] = float(subprocess.run(command, check=True, capture_output=True).stdout)
        slowest = ", ".join(f"{case} {times[case]:.0f} ms" for case in sorted(times, key=times.get)[:-4:-1])
        print(f"first use, {which}: the slowest of {len(times)} are {slowest}", flush=True)


def decisions(hands, recipes, levels):
    rng = Random(1)
    gc.freeze()  # as a server does once it has started
    for name, cases in (("named", list(ALL_VARIANTS)), ("recipes", range(recipes))):
        for level in levels:
            times = []
            for case in cases:
                for number in range(hands // len(cases) + 2):
                    took, _ = play_timed(dealt(case, rng, rng.choice([2, 6, 6, 17])), level, rng)
                    times += took if number else []  # the first hand is measured apart
            times.sort()
            median, p999 = times[len(times) // 2], times[int(len(times) * 0.999)]
            print(f"{name}, {level}: {len(times):,} decisions, p50 {median:.3f} ms, p99.9 {p999:.2f}", end="")
            print(f", max {times[-1]:.1f}", flush=True)


def scores(players, key, hands):
    tally = Tally()
    for played in simulate(players, Rules(10, variant=key), 1000, hands, 1):
        tally.add(played)
    return {name: "{:+.1f} ± {:.1f}".format(*tally.score(name)) for name in players}


def strength(hands):
    print(f"| | {' | '.join(GAMES)} |")
    for one, other in MATCHES:
        cells = (scores([one, other], key, hands)[one] for key in GAMES)
        print(f"| {one} against {other} | {' | '.join(cells)} |", flush=True)
    tables = [scores(["hard", "medium", "easy"] * 2, key, hands) for key in GAMES]
    for level in tables[0]:
        print(f"| {level}, at a table of six | {' | '.join(table[level] for table in tables)} |")


def ladder(hands):
    print("| | medium against easy | hard against medium |")
    for key in ALL_VARIANTS:
        counts = (hands, hands * (4 if key in CLOSE else 1))
        cells = (scores(pair, key, count)[pair[0]] for pair, count in zip(MATCHES, counts, strict=False))
        print(f"| `{key}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--recipes", type=int, default=40, help="how many random ones")
    parser.add_argument("--level", choices=bots.LEVELS, help="time only its decisions")
    parser.add_argument("--strength", action="store_true")
    parser.add_argument("--variations", action="store_true", help="each level against the one below, in each")
    parser.add_argument("--first-use", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.first_use:
        print(first_use(literal_eval(options.first_use[0]), options.first_use[1]))
    elif options.strength:
        strength(options.hands)
    elif options.variations:
        ladder(options.hands)
    elif options.level:
        decisions(options.hands, options.recipes, [options.level])
    else:
        first_uses(options.recipes)
        decisions(options.hands, options.recipes, bots.LEVELS)
