import json

import pytest

from games.engine.teen_patti.variants import ALL_VARIANTS
from games.learn.ranking import rungs
from tests.engine import plain_reading

USUAL = ["Trail", "Pure sequence", "Sequence", "Colour", "Pair", "High card"]


def card(client, game="teen_patti", **rules):
    return client.get("/rules/ranking/", {"game": game, "rules": json.dumps({"boot": 20, **rules})})


@pytest.mark.parametrize("top_run", ["A23", "AKQ"])
def test_in_every_variation_each_rung_beats_the_next_and_has_no_card_that_is_always_wild(top_run):
    for variant in ALL_VARIANTS.values():
        hands, recipe = [rung.cards for rung in rungs(variant, top_run)], variant.recipe
        if variant.key == "matha":
            values = [plain_reading.ORDER.index(cards[0][0]) for cards in hands]
        else:
            values = [plain_reading.value(cards, recipe.ranking, top_run) for cards in hands]
        assert len(values) >= 5
        assert values == sorted(values, reverse=True), variant.key
        assert not {part for cards in hands for each in cards for part in (each, each[0])} & set(recipe.wild)


def test_the_card_follows_the_best_run_and_the_ranking():
    def orders(key, top_run="A23"):
        return {rung.name: rung.order for rung in rungs(ALL_VARIANTS[key], top_run)}

    assert list(orders("classic")) == USUAL
    assert orders("classic")["Sequence"] == "A-2-3, A-K-Q, K-Q-J … 4-3-2"
    assert orders("classic", "AKQ")["Pure sequence"] == "A-K-Q, A-2-3, K-Q-J … 4-3-2"
    assert list(orders("muflis")) == USUAL[::-1]
    assert orders("muflis")["High card"] == "5-3-2, 5-4-2 … A-K-J"
    assert orders("odd_sequence")["Sequence"].endswith("6-4-2")
    assert [next(iter(orders(key))) for key in ("999", "555", "matha")] == ["999", "555", "A"]


def test_a_recipes_card_has_its_rule_and_its_name_as_text(client):
    recipe = {"name": "<b>Nani</b>", "ranking": "low", "wild": list("23456789TJQKA")}
    page = card(client, variant="custom", recipe=recipe).text
    assert "&lt;b&gt;Nani" in page
    assert "The lowest hand wins." in page
    assert page.index("<b>High card") < page.index("<b>Trail")


def test_each_game_against_the_house_has_its_own_card(client):
    assert "qualifies with queen high" in card(client, "dealer").text
    assert "A-K-Q, A-2-3, K-Q-J" in card(client, "twenty_twenty", top_run="AKQ").text
    page = card(client, "andar_bahar").text
    assert "No hands are ranked" in page
    assert "Trail" not in page


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ({"game": "rummy"}, "names no game"),
        ({"rules": "{"}, "names no game"),
        ({"rules": "[" * 1999}, "names no game"),
        ({"rules": "7"}, "The rules are an object"),
        ({"rules": '{"boot": 1, "top_run": "KA2"}'}, "top_run"),
    ],
)
def test_nonsense_is_refused_with_its_cause(client, db, query, says):
    answer = client.get("/rules/ranking/", query)
    assert answer.status_code == 400
    assert says in answer.text
