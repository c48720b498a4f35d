"""What a table has seen of one player: at each kind of moment, how often they did what.

It is made from the onlooker's view and the public events, so it can hold nothing that a seat couldn't know.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Event, View
from games.engine.teen_patti.odds import standing_on
from games.engine.teen_patti.variant import Variant

Habits = dict[str, dict[str, float]]  # by moment and deed, how many times

# What is expected of a stranger. A first decision with seen cards is `pressed` once a rival has bet seen.
USUAL: Habits = {
    "blind": {"see": 0.4, "pack": 0.0, "bet": 0.4, "raise": 0.12, "compare": 0.08},
    "first_of_two": {"pack": 0.42, "bet": 0.28, "raise": 0.1, "compare": 0.2},
    "first_of_two_pressed": {"pack": 0.5, "bet": 0.1, "raise": 0.1, "compare": 0.3},
    "later_of_two": {"pack": 0.15, "bet": 0.2, "raise": 0.2, "compare": 0.45},
    "first_in_crowd": {"pack": 0.58, "bet": 0.3, "raise": 0.09, "compare": 0.03},
    "first_in_crowd_pressed": {"pack": 0.66, "bet": 0.2, "raise": 0.07, "compare": 0.07},
    "later_in_crowd": {"pack": 0.2, "bet": 0.35, "raise": 0.2, "compare": 0.25},
    "asked": {"accept": 0.75, "refuse": 0.25},
    "shown": {"weak": 0.1, "strong": 0.9},  # cards that were opened after a seen bet
    "boots": {"won": 0.25, "lost": 0.75},
}
TRUST_IN_USUAL = 6  # as if it had been seen this many times
FADING = 0.99  # so about the last hundred of each moment count, and a player who changes is followed
_DEEDS = {"show": "compare", "side_show": "compare", "all_in": "bet"}


class Decision(NamedTuple):
    player: int
    moment: str
    deed: str


def bets_tell_all(variant: Variant) -> bool:
    """Where cards lie open or are chosen, hands aren't equally likely, and a bet means something else."""
    return not (variant.rounds or variant.foreheads or variant.recipe.open)


def decisions(view: View, events: Sequence[Event]) -> Iterator[Decision]:
    """The betting so far, in the words of `USUAL`."""
    betting, stake = set(range(len(view.players))), view.rules.boot
    seen: set[int] = set()
    paid_seen: set[int] = set()
    for event in events:
        player, deed = event.player, _DEEDS.get(event.type, event.type)
        if event.type == "bet":
            before, stake = stake, event.amount if event.blind else event.amount // 2
            # A chip or two more is no raise, or it would be the cheapest of threats.
            deed = "raise" if 3 * stake >= 4 * before else "bet"
        if deed in USUAL["asked"]:
            yield Decision(player, "asked", deed)
        elif deed in USUAL["blind"] and player not in seen:
            yield Decision(player, "blind", deed)
        elif deed in USUAL["blind"]:
            company = "in_crowd" if len(betting) > 2 else "of_two"
            first = f"first_{company}_pressed" if paid_seen & betting else f"first_{company}"
            yield Decision(player, f"later_{company}" if player in paid_seen else first, deed)
            paid_seen.add(player)
        if event.type in ("see", "must_see"):
            seen.add(player)
        elif event.type in ("pack", "lost", "all_in"):
            betting.discard(player)


def learn(before: Sequence[Habits], view: View, events: Sequence[Event]) -> list[Habits]:
    """Each player's habits after a finished hand, given all its events."""
    if view.viewer is not None:
        raise ValueError("Habits are learnt from the onlooker's view.")
    after = [dict(habits) for habits in before]
    if not bets_tell_all(view.rules.variation):
        return after
    taken = list(decisions(view, events))
    for player, moment, deed in (*taken, *_shown(view, taken)):
        _count(after[player], moment, deed, 1)
    wins = [event for event in events if event.type == "win"]
    for index, seat in enumerate(view.players):
        net = (sum([win.amount for win in wins if win.player == index]) - seat.paid) / view.rules.boot
        _count(after[index], "boots", "won" if net > 0 else "lost", abs(net))
    return after


def _count(habits: Habits, moment: str, deed: str, times: float) -> None:
    counts = {each: round(count * FADING, 3) for each, count in habits.get(moment, {}).items()}
    habits[moment] = counts | {deed: round(counts.get(deed, 0) + times, 3)}


def _shown(view: View, taken: Sequence[Decision]) -> Iterator[Decision]:
    claimed = {each.player for each in taken if each.moment != "blind" and each.deed in ("bet", "raise")}
    for index in sorted(claimed):
        cards = view.players[index].cards
        if cards and all(cards):
            plain = view.rules.variation.board((view.joker,) if view.joker else ())
            board = view.spread.boards[index] if view.spread else plain
            standing = standing_on(board, tuple(filter(None, cards)), view.rules)
            yield Decision(index, "shown", "weak" if standing < 0.5 else "strong")


def share(habits: Habits, moment: str, deed: str) -> float:
    """How likely the deed is at such a moment: the usual at first, and more and more what was seen."""
    counts = habits.get(moment, {})
    expected = TRUST_IN_USUAL * USUAL[moment][deed]
    return (counts.get(deed, 0) + expected) / (sum(counts.values()) + TRUST_IN_USUAL)
