from collections import Counter

import pytest

from games.engine.teen_patti.variant import MiddleRanksWild
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.learn.quiz import Question, question, reason
from tests.engine.plain_reading import DEFAULTS, NAMED, worth


@pytest.mark.parametrize("count", [3, pytest.param(150, marks=pytest.mark.long)])
def test_in_every_variation_a_plain_reading_of_the_rules_gives_the_same_answer_under_either_best_run(count):
    for key, variant in ALL_VARIANTS.items():
        for seed in range(count):
            asked = question(variant, f"{key}{seed}")
            cards = [*asked.middle, *asked.hands[0], *asked.hands[1]]
            assert len(set(cards)) == len(cards)
            wild = "".join(card[0] for card in asked.middle) if isinstance(variant, MiddleRanksWild) else ""
            for top_run in ("A23", "AKQ"):
                recipe = DEFAULTS | NAMED[key]
                a, b = (worth(key, recipe, top_run, hand, asked.middle, wild) for hand in asked.hands)
                assert asked.answer() == ("tie" if a == b else "a" if a > b else "b"), asked
            assert reason(asked).endswith(".")


def test_questions_meet_every_kind_and_every_answer_and_use_a_variations_wild_cards():
    asked = [question(ALL_VARIANTS["classic"], str(seed)) for seed in range(60)]
    assert len({made.kind for each in asked for made in each.made()}) == 6
    answers = Counter(each.answer() for each in asked)
    assert min(answers["a"], answers["b"]) > 15 > answers["tie"] > 0
    assert all(any(question(ALL_VARIANTS["joker"], str(seed)).twists()) for seed in range(10))


@pytest.mark.parametrize(
    ("key", "middle", "a", "b", "why"),
    [
        ("classic", "", "AS AH KD", "7C 4C 2C", "Colour beats Pair."),
        ("classic", "", "KS QH JD", "4C 3D 2C", "K-Q-J beats 4-3-2."),
        ("classic", "", "5S 5H QD", "5C 5D KC", "Compare the pairs, and then the odd cards: K beats Q."),
        ("classic", "", "AS TH 2D", "AC 9D 8C", "Compare card by card, from the highest: 10 beats 9."),
        ("classic", "", "AS TH 2D", "AC TD 2C", "They are equally strong, and suits never break a tie."),
        ("muflis", "", "AS AH AD", "9C 4D 2C", "The lowest hand wins. High card beats Trail."),
        ("999", "", "9S KH 4D", "8C 8D 8H", "940 is the larger number."),
        ("555", "", "5S 6H KD", "5C 4D 2H", "560 is nearer to 555."),
        ("bust", "AC", "AS AH AD", "9C 4D 2C", "A bust hand loses to any hand that isn't."),
        ("matha", "", "9S", "KD", "K beats 9."),
    ],
)
def test_the_reason_names_what_decides(key, middle, a, b, why):
    hands = tuple(a.split()), tuple(b.split())
    assert reason(Question(ALL_VARIANTS[key], tuple(middle.split()), hands)) == why


def test_a_round_keeps_its_questions_and_adds_up_its_marks(client):
    marks = ""
    for number in range(5):
        address = {"variation": "ak47", "round": "ab12", "marks": marks}
        asked = question(ALL_VARIANTS["ak47"], f"ab12.{number}")
        page = client.get("/quiz/", address)
        assert [hand["cards"] for hand in page.context["hands"]] == list(asked.hands)
        assert ", wild" not in page.text
        wrong = "a" if asked.answer() != "a" else "b"
        page = client.get("/quiz/", address | {"pick": wrong if number == 1 else asked.answer()})
        assert ("Not quite." if number == 1 else "Right!") in page.text
        marks = page.context["marks"]
    assert "Your score: 4 of 5" in page.text


def test_a_mixed_round_has_five_variations(client):
    pages = (client.get("/quiz/", {"variation": "mixed", "round": "1", "marks": "1" * n}) for n in range(5))
    assert len({page.context["about"]["name"] for page in pages}) == 5


@pytest.mark.parametrize("query", ["variation=rummy", "marks=11111", "round=<b>", "round=1&pick=c"])
def test_a_spoilt_address_says_so_and_starts_a_new_round(client, query):
    page = client.get(f"/quiz/?{query}")
    assert page.status_code == 400
    assert "here is a new quiz" in page.text
    assert "Question 1 of 5" in page.text
