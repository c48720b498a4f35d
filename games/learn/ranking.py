"""The ranking card. The engine sorts its hands under the table's rules, so it can't disagree with play."""

from functools import cache
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.engine.cards import RANKS, Cards
from games.engine.game import GameRules, Json
from games.engine.house.game import HOUSE_GAMES
from games.engine.house.rules import HouseRules
from games.engine.teen_patti.making import BARE, Made, make, triples
from games.engine.teen_patti.rules import Rules
from games.engine.teen_patti.variant import Variant
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.http.pictures import kind_name, picture, spelt

PLAIN = ALL_VARIANTS["classic"]
_MEANINGS = {
    "trail": _("Three of one rank"),
    "pure_sequence": _("A run in one suit"),
    "sequence": _("A run in mixed suits"),
    "colour": _("One suit, but no run"),
    "pair": _("Two of one rank"),
    "high_card": _("Anything else"),
}
_HOUSE_NOTES = {
    "dealer": _("The dealer qualifies with queen high or better."),
    "andar_bahar": _("No hands are ranked in this game, and suits don't count."),
}
# Where hands have no kinds, a few from the best to the worst stand for all.
_NUMBERS = ("9S 9H 9D", "9C 4H KS", "5S 5H 5D", "6C 5H QD", "4S 2D AC", "KH QS TC")
_SINGLE_CARDS = ("AS", "KH", "QC", "8D", "2S")


class Rung(NamedTuple):
    cards: Cards
    name: str
    meaning: str = ""
    order: str = ""  # within the kind: its best hands, and its worst


def ranking_card(rules: GameRules) -> Json:
    """What learn/ranking.html shows."""
    if isinstance(rules, Rules):
        variant = rules.variation
        about = None if variant is PLAIN else picture(variant)
        return {"picture": about, "rungs": rungs(variant, rules.top_run)}
    assert isinstance(rules, HouseRules)
    layout = HOUSE_GAMES[rules.game].layout
    return {
        "notes": [gettext(text) for text in (layout.summary, _HOUSE_NOTES.get(layout.key)) if text],
        "rungs": rungs(PLAIN, rules.top_run) if layout.ranks_hands else [],
    }


def rungs(variant: Variant, top_run: str) -> list[Rung]:
    """Best first. They show what cards play as, so a kind is pictured without the wild ones."""
    ranking = variant.recipe.ranking
    if variant.cards_each == 1 or ranking.isdigit():
        hands = [tuple(each.split()) for each in (_NUMBERS if ranking.isdigit() else _SINGLE_CARDS)]
        judged = sorted(((variant.make(cards, top_run, BARE), cards) for cards in hands), reverse=True)
        return [Rung(cards, spelt(made)) for made, cards in judged]
    board = variant.board()
    wild = {*board.ranks, *(card[0] for card in board.cards)}
    found = []
    for kind, group in groupby(_every_hand(ranking, top_run), key=lambda each: each[0].kind):
        mades, examples = zip(*group, strict=True)
        tame = [cards for cards in examples if not wild & {card[0] for card in cards}] or examples
        # A house rule orders the best two runs, and the third shows how the rest go on.
        best = ", ".join(map(spelt, mades[: 3 if "sequence" in kind else 2]))
        order = f"{best} … {spelt(mades[-1])}"
        found.append(Rung(tame[len(tame) // 3], kind_name(kind), gettext(_MEANINGS[kind]), order))
    return found


@cache
def _every_hand(ranking: str, top_run: str) -> list[tuple[Made, Cards]]:
    """One for each strength, best first, with its cards in the order that players say them."""
    table, hands = triples(ranking, top_run), []
    for ranks in combinations_with_replacement(RANKS, 3):
        for suits in ("SHC", "HHH") if len(set(ranks)) == 3 else ("SHC",):
            made = make(tuple(map(str.__add__, ranks, suits)), BARE, table)
            hands.append((made, tuple(map(str.__add__, made.ranks, suits))))
    return sorted(hands, reverse=True)
