"""How far luck strays from a chance."""

from math import exp, lgamma, log, sqrt

TAIL = 0.005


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
