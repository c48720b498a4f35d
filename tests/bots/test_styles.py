"""Each style does what players are told, at every level, as counted in seeded hands."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from django.contrib.staticfiles import finders

from accounts.characters import CHARACTERS, FACES
from accounts.characters import STYLES as TOLD
from games import bots
from games.bots.styles import STYLES, in_style
from games.bots.turn import Turn
from games.engine import apply, view
from games.engine.cards import PACK
from games.engine.teen_patti.dealing import from_deck, places
from games.engine.teen_patti.rules import party, traditional
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.ladder.rungs import TERMS

SEATING = (*STYLES, "sharp")
at_every_level = pytest.mark.parametrize("level", bots.LEVELS)


def turns(rules, level, rng, dealer=0):
    own, middle = places(rules, range(len(SEATING)))
    used = [*(at for each in own for at in each), *middle]
    deck = dict(zip(used, rng.sample(PACK, len(used)), strict=True))
    hand, events = from_deck(rules, [rng.choice([30, 300, 1000]) for _ in SEATING], dealer, deck), ()
    while hand.to_act is not None:
        style, seen = SEATING[hand.to_act], view(hand, hand.to_act)
        action = in_style(style, bots.choose(level, seen, events, rng), seen, events, rng)
        yield style, Turn(seen, events), action
        hand, news = apply(hand, action)
        events += news


@cache
def deeds(level):
    """By style, cards and deed. Only turns with a raise to choose are counted."""
    rng, counts = Random(1), Counter()
    for number in range(250):
        for style, turn, action in turns(TERMS["rules"], level, rng, number % len(SEATING)):
            bet = turn.offers.get("bet")
            if bet and bet.max > bet.min:
                cards = "blind" if turn.blind else ("bad", "fair", "good")[grade(turn.standing())]
                counts[style, cards, "raise" if action.amount == bet.max else action.type] += 1
    return counts


def grade(standing):
    return (standing >= 0.5) + (standing >= 0.65)


def did(level, style, *cards):
    found = Counter()
    for (whose, held, deed), count in deeds(level).items():
        if whose == style and (held in cards or not cards):
            found[deed] += count
    return found


@at_every_level
def test_a_cautious_bot_looks_at_once_and_plays_only_good_cards(level):
    assert set(did(level, "cautious", "blind")) == {"see"}
    assert set(did(level, "cautious", "bad", "fair")) == {"pack"}
    assert did(level, "cautious", "good")["pack"] < did(level, "cautious", "good").total() / 2


@at_every_level
def test_a_bold_bot_raises_whenever_it_bets(level):
    assert did(level, "bold")["raise"] > 20 and not did(level, "bold")["bet"]


@at_every_level
def test_a_blind_bot_never_looks(level):
    assert did(level, "blind") == did(level, "blind", "blind") and did(level, "blind").total() > 50
    assert not did(level, "blind")["see"]


@at_every_level
def test_a_bluffer_raises_with_bad_cards_and_bets_softly_with_good_ones(level):
    bad, good, usual = did(level, "bluffer", "bad"), did(level, "bluffer", "good"), did(level, "sharp", "bad")
    assert bad["raise"] / bad.total() > 0.4 > 0.2 > usual["raise"] / usual.total()
    assert good["bet"] and not good["raise"]


@pytest.mark.parametrize("preset", [traditional, party])
def test_every_style_plays_every_variation_legally_and_to_an_end(preset):
    rng = Random(2)
    for variant in ALL_VARIANTS:
        for level in ("easy", "hard"):
            assert sum(1 for _ in turns(preset(10).with_variant(variant), level, rng)) < 200


def test_every_character_has_a_face_and_a_style_that_is_played():
    assert set(CHARACTERS.values()) == set(TOLD) == set(SEATING)
    assert all(finders.find(f"accounts/avatars/{face}.svg") for face in FACES.values())
