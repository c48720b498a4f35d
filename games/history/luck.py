"""The kinds of hand: their names, their chances, and how far luck strays from those."""

from math import exp, lgamma, log, sqrt

from django.utils.translation import gettext_lazy as _

from games.engine import Made
from games.engine.ranking import Kind

# Best first, each with how many of the 22,100 sets of three cards make it.
KINDS = {
    Kind.TRAIL: (_("Trail"), 52),
    Kind.PURE_SEQUENCE: (_("Pure sequence"), 48),
    Kind.SEQUENCE: (_("Sequence"), 720),
    Kind.COLOUR: (_("Colour"), 1096),
    Kind.PAIR: (_("Pair"), 3744),
    Kind.HIGH_CARD: (_("High card"), 16_440),
}
ALL_HANDS = sum(ways for _name, ways in KINDS.values())
TAIL = 0.005


def made_name(made: Made) -> str:
    if made.kind == "number":
        return made.ranks
    return f"{KINDS[Kind[made.kind.upper()]][0]} {'‑'.join(made.ranks).replace('T', '10')}"


def luck_range(hands: int, chance: float) -> tuple[int, int]:
    """The counts between which fair deals land at least 99 times in 100: the exact binomial quantiles."""
    # Further out, the chances add up to nothing that a float could hold beside 0.005.
    mean, reach = hands * chance, 10 * sqrt(hands * chance * (1 - chance)) + 20
    low, high = max(0, int(mean - reach)), min(hands, int(mean + reach))

    def edge(counts: range) -> int:
        total = 0.0
        for count in counts:
            ways = lgamma(hands + 1) - lgamma(count + 1) - lgamma(hands - count + 1)
            total += exp(ways + count * log(chance) + (hands - count) * log(1 - chance))
            if total > TAIL:
                break
        return count

    return edge(range(low, high + 1)), edge(range(high, low - 1, -1))
