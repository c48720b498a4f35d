"""How often each rung is won, and how long it lasts: `python -m tests.bench.ladder [knockouts]`."""

import os
import sys
from math import sqrt
from statistics import median, quantiles

import django

STAND_INS = ("easy", "medium")


def main(count):
    from games.ladder.rungs import RUNGS
    from tests.ladder.simulated import knockout

    print(f"{count:,} knockouts in each cell, with 95% intervals. Minutes are the medium stand-in's.\n")
    print(
        "| rung |",
        " | ".join(f"won by `{each}`" for each in STAND_INS),
        "| minutes | middle half | when won |",
    )
    print("| --- " * (len(STAND_INS) + 4) + "|")
    for rung in RUNGS:
        played = {each: [knockout(rung.cast, each, seed) for seed in range(count)] for each in STAND_INS}
        shares = [sum(each.won for each in outcomes) / count for outcomes in played.values()]
        cells = [f"{100 * share:.0f}% ± {196 * sqrt(share * (1 - share) / count):.0f}" for share in shares]
        low, middle, high = quantiles(each.seconds / 60 for each in played["medium"])
        won = median(each.seconds / 60 for each in played["medium"] if each.won)
        print(
            f"| {rung.number} |", " | ".join(cells), f"| {middle:.1f} | {low:.1f} to {high:.1f} | {won:.1f} |"
        )


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
