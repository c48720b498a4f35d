"""Variations in pictures. The engine marks the cards, so a picture can't disagree with play."""

from random import Random

from django.utils.translation import gettext as _

from accounts.direction import fenced
from games.engine.cards import PACK, Cards
from games.engine.game import Json
from games.engine.ranking import KINDS
from games.engine.teen_patti.dealing import from_deck
from games.engine.teen_patti.making import Made
from games.engine.teen_patti.recipe_words import words_for
from games.engine.teen_patti.rules import Rules
from games.engine.teen_patti.spread_frames import why
from games.engine.teen_patti.variant import Variant
from games.engine.teen_patti.variant_keys import key_of

_TRIES = 20


def kind_name(kind: str) -> str:
    names = {each.name.lower(): name for each, (name, _ways) in KINDS.items()}
    return _(names[kind]) if kind in names else _("A number")


def spelt(made: Made) -> str:
    return made.ranks if made.kind == "number" else fenced("-".join(made.ranks).replace("T", "10"))


def makes(made: Made) -> str:
    return f"{kind_name(made.kind)}: {spelt(made)}"


def picture(variant: Variant) -> Json:
    """Its name and rule, `rows` of cards, and a `text` about them. The first row is a player's hand."""
    if example := variant.example:
        cards, middle = tuple(example.cards.split()), tuple(example.middle.split())
        rows = _rows(variant, cards, middle, variant.judge(cards, "A23", middle=middle))
        if example.plays_as:
            rows.append(_row(_("Plays as"), tuple(example.plays_as.split())))
        return {**words_for(variant, _), "rows": rows, "text": _(example.text)}
    # A recipe has no example of its own, so a deal in which its rules matter stands for one.
    hands = (hand for seed in range(_TRIES) for hand in sample_deal(variant, seed, 1))
    hand = max(hands, key=lambda each: bool(each["why"]))
    return {**words_for(variant, _), "rows": hand["rows"], "text": f"{hand['makes']}. {hand['why']}".strip()}


def sample_deal(variant: Variant, seed: int, players: int) -> list[Json]:
    """The same seed gives the same shuffle, so that a host sees what a change does to the same cards."""
    rules = Rules(1).with_variant(key_of(variant))
    hand = from_deck(rules, [2] * max(players, 2), 0, Random(seed).sample(PACK, len(PACK)))
    best, shown = max(hand.made(index).strength for index in range(players)), []
    for index in range(players):
        cards, made = hand.needed(index, hand.players[index].cards), hand.made(index)
        shown.append(
            {
                "rows": _rows(variant, cards, hand.middle, made),
                "makes": makes(made),
                "why": why(variant, cards, hand.board(index), made, _),
                "wins": made.strength == best,
            }
        )
    return shown


def _rows(variant: Variant, cards: Cards, middle: Cards, made: Made) -> list[Json]:
    rows = [_row(_("A hand"), cards) | {"wild": list(made.wild), "unused": list(made.unused)}]
    if middle:
        rows.append(_row(_("In the middle") if variant.recipe.middle else _("Wild now"), middle))
    return rows


def _row(label: str, cards: Cards) -> Json:
    return {"label": label, "cards": cards, "wild": [], "unused": []}
