"""The small game that stands for every two-handed ending, and the layout of its stored strategy.

Chips are counted in stakes. A spot is how many chips could still reach the pot, the pot, each player's
stance, and the band of the acting player's hand. `python -m tests.endings` solves it.
"""

from itertools import product
from pathlib import Path

# The standings at which one band of hands ends. They are finer at the top, where the big pots are played.
BANDS = (
    0.15, 0.3, 0.38, 0.45, 0.51, 0.57, 0.63, 0.69, 0.74, 0.79,
    0.83, 0.87, 0.9, 0.925, 0.945, 0.962, 0.976, 0.987, 0.995, 1.0,
)  # fmt: skip

# The pot and both stacks. A raise doubles the stake, and so leads to the next depth.
DEPTHS = (200, 100, 50, 25, 12.5, 6.25)
ALL_IN = 0.8  # somebody's chips run out at about this share of them
LARGEST_POT = 20  # in a deeper game the bot raises, or ends the hand, before the pot gets there
LAST_POTS = tuple(min(round(ALL_IN * depth), LARGEST_POT) for depth in DEPTHS)
STAGES = [(depth, pot) for depth, last in enumerate(LAST_POTS) for pot in range(2, last)]

# A stance is 0 for blind, and otherwise 1 and the pressure of that player's seen bets.
PRESSURE = {"bet": 1, "compare": 1, "raise": 2}
MOST_PRESSURE = 5
STANCES = MOST_PRESSURE + 2

MOVES = ("give_way", "bet", "raise", "show")  # to give way is to look when blind, and to pack when seen
# One byte names a mix of the moves, in ninths.
PARTS = 9
MIXES = [mix for mix in product(range(PARTS + 1), repeat=len(MOVES)) if sum(mix) == PARTS]

# There is a strategy against each style.
STYLES = ("unknown", "careful", "tight", "loose", "blind")
SHAPE = (len(STYLES), len(STAGES), STANCES, STANCES, len(BANDS))


def file_for(seen_may_show_blind: bool) -> Path:
    """That one house rule changes the whole game. The files are named for the presets that it parts."""
    return Path(__file__).with_name("party.xz" if seen_may_show_blind else "traditional.xz")
