"""The stakes on offer to a player: four boots that rise and fall with their chips."""

import math

ROUND_BOOTS = [first * 10**zeros for zeros in range(9) for first in (1, 2, 5)]
USUAL_SHARE = 1000  # the usual boot is a thousandth of the player's chips
# How many round boots each step lies from the usual one.
STEPS = {"small": -2, "friendly": 0, "bold": 2, "royal": 4}
USUAL_STEP = "friendly"


def boots_for(chips: int) -> dict[str, int]:
    """By step. It takes the nearest round boot, so that one lost hand doesn't move them."""
    wanted = max(chips / USUAL_SHARE, 1)
    usual = ROUND_BOOTS.index(min(ROUND_BOOTS, key=lambda boot: abs(math.log(boot / wanted))))
    usual = min(usual, len(ROUND_BOOTS) - 1 - max(STEPS.values()))
    return {key: ROUND_BOOTS[max(usual + away, place)] for place, (key, away) in enumerate(STEPS.items())}
