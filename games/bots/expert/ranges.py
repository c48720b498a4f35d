"""Which hands a rival may still hold, given this hand's betting and their own habits.

Whoever packs seven hands in ten at such a moment, and has now paid, probably holds one of the best three.
"""

from math import log

from games.bots.expert.spots import MOST_PRESSURE, PRESSURE
from games.bots.habits import Habits, decisions, share
from games.bots.reads import Read
from games.bots.turn import Turn

KEPT_BY_A_BET = 0.55  # the share of hands that one step of pressure leaves
DOUBT = ((0.25, 0.6), (0.5, 1.0), (0.25, 1.6))  # the chance that a range is this many times as wide
LEAST_NARROWING = 0.3  # a rare raise or refusal is still no proof


class Range(Read):
    __slots__ = ("bets", "bluffs", "habits", "kept")

    def __init__(self, habits: Habits) -> None:
        super().__init__()
        self.habits = habits
        self.bets = 0
        self.kept = 1.0  # the best this share of hands would have played so
        self.bluffs = min(2 * share(habits, "shown", "weak"), 1)  # any hand at all is weak half the time

    def note(self, moment: str, deed: str) -> None:
        if moment == "blind" or deed in ("pack", "accept"):
            return
        stays = 1 if moment == "asked" else 1 - share(self.habits, moment, "pack")
        strong = deed in ("raise", "refuse")
        kept = stays * (max(share(self.habits, moment, deed) / stays, LEAST_NARROWING) if strong else 1)
        self.kept *= kept
        self.bets += 1
        # The stored strategy counts two-handed bets itself. What came before is told to it in the same steps.
        self.pressure += PRESSURE.get(deed, 0) if "of_two" in moment else log(kept, KEPT_BY_A_BET)

    def beaten_by(self, standing: float) -> float:
        honest = sum([odds * max(1 - (1 - standing) / min(self.kept * wide, 1), 0) for odds, wide in DOUBT])
        bluffs = self.bluffs ** (0.7 + 0.3 * self.bets)
        return float((bluffs * standing + (1 - bluffs) * honest) ** (1 + self.side_shows_won))

    def stance(self, seen: bool) -> int:
        """As `spots` numbers them."""
        return 1 + min(round(self.pressure), MOST_PRESSURE) if seen else 0


def ranges(turn: Turn) -> list[Range]:
    """One for each player, this bot too: that is how the table sees it."""
    table = [Range(habits) for habits in turn.habits or [{}] * len(turn.view.players)]
    for player, moment, deed in decisions(turn.view, turn.events):
        table[player].note(moment, deed)
    for event in turn.events:
        if event.type == "lost" and event.other is not None:
            table[event.other].side_shows_won += 1
            table[event.other].pressure += 1
    return table


def likely_tie(turn: Turn) -> bool:
    """Ranges and the small game know no ties, but whoever buys a show loses one."""
    if turn.blind or len(turn.rivals) > 1:
        return False
    beats, beats_or_ties = turn.spans[turn.rivals[0]]
    return beats_or_ties - beats > 1 - beats_or_ties
