""" "Which hand wins?": two hands of a variation, the engine's verdict on them, and a sentence of why."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import PACK, Cards, face
from games.engine.teen_patti.making import Made
from games.engine.teen_patti.spread_frames import why
from games.engine.teen_patti.variant import Variant
from games.http.pictures import kind_name, spelt

# Two hands off the top of the pack would mostly be two high cards, so a question picks from many.
_POOL = 200
_TRIES = 20
_TWINS = 0.1  # the share of questions whose hands differ only in their suits
_OTHER_SUIT = str.maketrans("SCHD", "CSDH")


class Question(NamedTuple):
    variant: Variant
    middle: Cards
    hands: tuple[Cards, Cards]

    def made(self, top_run: str = "A23") -> list[Made]:
        return [self.variant.judge(cards, top_run, middle=self.middle) for cards in self.hands]

    def answer(self, top_run: str = "A23") -> str:
        a, b = (made.strength for made in self.made(top_run))
        return "tie" if a == b else "a" if a > b else "b"

    def twists(self) -> list[str]:
        """For each hand, what the variation does to it, if anything."""
        board = self.variant.board(self.middle)
        return [
            why(self.variant, *each, _) for each in zip(self.hands, (board, board), self.made(), strict=True)
        ]


def question(variant: Variant, seed: str) -> Question:
    """The same seed gives the same question, so an address holds all that a quiz needs."""
    # A house rule must not change the answer, and a hand that the variation changes teaches most.
    fair = (each for each in _pairings(variant, Random(seed)) if each.answer() == each.answer("AKQ"))
    return max(fair, key=lambda each: any(each.twists()))


def _pairings(variant: Variant, random: Random) -> Iterator[Question]:
    size, turned_up = variant.cards_each, len(variant.recipe.middle)
    if example := variant.example:  # as things stand at a show, once every choice has been made
        size, turned_up = len(example.cards.split()), len(example.middle.split())
    deck = random.sample(PACK, len(PACK))
    middle, rest = tuple(deck[:turned_up]), deck[turned_up:]
    by_made: defaultdict[tuple[int, str], list[Cards]] = defaultdict(list)
    for _hand in range(_POOL):
        cards = tuple(random.sample(rest, size))
        made = variant.judge(cards, "A23", middle=middle)
        by_made[made.strength, "bust" if made.bust else made.kind].append(cards)
    by_kind: defaultdict[str, list[list[Cards]]] = defaultdict(list)
    for (_strength, kind), equals in sorted(by_made.items()):
        by_kind[kind].append(equals)
    kinds, found = list(by_kind.values()), 0
    while found < _TRIES:
        # Kinds that lie near each other, or strengths that do within one kind, are what players get wrong.
        kind_at = random.randrange(len(kinds))
        own, other = kinds[kind_at], kinds[_near(random, kind_at, len(kinds), 2)]
        at = random.randrange(len(own))
        rivals = own[_near(random, at, len(own), 6)] if other is own else random.choice(other)
        a, b = random.sample([random.choice(own[at]), random.choice(rivals)], 2)
        if random.random() < _TWINS:
            b = tuple(card.translate(_OTHER_SUIT) for card in reversed(a))
        if set(b).isdisjoint(a + middle):
            found += 1
            yield Question(variant, middle, (a, b))


def _near(random: Random, index: int, count: int, reach: int) -> int:
    return random.randrange(max(0, index - reach), min(count, index + reach + 1))


def reason(asked: Question) -> str:
    winner, loser = sorted(asked.made(), reverse=True)
    ranking = asked.variant.recipe.ranking
    if winner.strength == loser.strength:
        return _("They are equally strong, and suits never break a tie.")
    if loser.bust and not winner.bust:
        return _("A bust hand loses to any hand that isn't.")
    if ranking == "999":
        return _("%(number)s is the larger number.") % {"number": winner.ranks}
    if ranking == "555":
        return _("%(number)s is nearer to 555.") % {"number": winner.ranks}
    text, named = _("%(winner)s beats %(loser)s."), (spelt(winner), spelt(loser))
    if winner.kind != loser.kind:
        named = kind_name(winner.kind), kind_name(loser.kind)
    elif winner.kind in ("pair", "colour", "high_card") and len(winner.ranks) > 1:
        named = next((face(a), face(b)) for a, b in zip(winner.ranks, loser.ranks, strict=True) if a != b)
        text = _("Compare card by card, from the highest: %(winner)s beats %(loser)s.")
        if winner.kind == "pair":
            text = _("Compare the pairs, and then the odd cards: %(winner)s beats %(loser)s.")
    said = text % {"winner": named[0], "loser": named[1]}
    return f"{_('The lowest hand wins.')} {said}" if ranking == "low" else said
