"""What the expert bot wins, in boots per 100 hands with the 95% interval."""

import argparse

from games.bots.baselines import BASELINES
from games.bots.habits import bets_tell_all
from games.bots.simulation import Tally, simulate
from games.engine import ALL_VARIANTS, PRESETS

SITTING = 200  # hands, after which it meets everybody anew: about an evening
TWO, SIX = ["expert", "hard"], ["expert", "hard"] * 3

# Each match is a name, its players, how many hands, and what differs from the usual.
PARTS = {
    "hard": [
        ("two seats", TWO, 10_000, {}),
        ("two seats, sittings of 30 hands", TWO, 6000, {"sitting": 30}),
        ("two seats, remembering nothing", TWO, 6000, {"sitting": 1}),
        ("two seats, Party", TWO, 6000, {"preset": "party"}),
        ("two seats, stacks of 15 boots", TWO, 6000, {"boots": 15}),
        ("six seats, three of each", SIX, 15_000, {}),
    ],
    "crowds": [
        ("six seats, alone among five", ["expert", *["hard"] * 5], 18_000, {}),
        ("six seats, three of each, Party", SIX, 6000, {"preset": "party"}),
    ],
    "others": [(name, ["expert", name], 3000, {}) for name in ("medium", "easy", *BASELINES)],
    "variations": [
        (key, TWO, 800, {"variant": key}) for key, it in ALL_VARIANTS.items() if bets_tell_all(it)
    ],
}


def score(players, hands, seed, preset="traditional", variant="classic", boots=100, sitting=SITTING):
    rules, tally = PRESETS[preset](10).with_variant(variant), Tally()
    for played in simulate(players, rules, boots * rules.boot, hands, seed, sitting):
        tally.add(played)
    return tally.score(players[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--seed", type=int, default=4711)
    parser.add_argument("--times", type=int, default=1, help="this many times as many hands")
    options = parser.parse_args()
    for name, players, hands, unusual in PARTS[options.part]:
        rate, margin = score(players, hands * options.times, options.seed, **unusual)
        print(f"| {name} | {hands * options.times:,} | {rate:+.1f} ± {margin:.1f} |", flush=True)
