"""Who is shown the coach's review of a hand."""

from games.history.sharing import share_hand
from games.tables.seats import bots
from tests.engine.table import LOW, TRAIL
from tests.history.conftest import as_player
from tests.plays import Game


def against_a_bot(name, cards, text):
    game = Game(name)
    bots.add_bot(game.table, game.players[0])
    hand = game.deal(*cards).script(text)
    return game.players[0], hand, as_player(game.players[0]).get(f"/hands/{hand.pk}/")


def test_the_page_marks_the_same_decision_whoever_held_what_and_a_shared_link_marks_none(db):
    text = "see, bet 40, bet 40, bet 160, show"
    *_, lucky = against_a_bot("Asha", (TRAIL, LOW), text)
    meera, hand, unlucky = against_a_bot("Meera", (LOW, TRAIL), text)
    assert lucky.context["receipt"]["net"] > 0 > unlucky.context["receipt"]["net"]
    one, other = (page.context["replayer"]["script"]["review"] for page in (lucky, unlucky))
    assert one == other and [slip["move"] for slip in one] == [2, 4]
    shared = as_player(meera).get(f"/s/{share_hand(meera.pk, hand.pk, True).key}/")
    assert "review" not in shared.context["replayer"]["script"]


def test_a_sound_hand_is_told_so(db):
    *_, page = against_a_bot("Asha", (LOW, TRAIL), "bet 10, see, pack")
    assert "None of your decisions" in page.text


def test_a_hand_with_another_person_has_no_review(game, ravi):
    hand = game.deal(LOW, TRAIL).script("see, pack")
    assert "The coach says" not in ravi.get(f"/hands/{hand.pk}/").text
