import pytest
from django.apps import apps
from django.utils import translation

from accounts.guests import create_guest
from games.learn.guide import steps_in
from games.learn.lessons import LESSONS, STACK


@pytest.fixture
def steps():
    with translation.override("en"):
        return steps_in("en")


def test_the_hands_end_as_the_guide_says_and_show_all_six_kinds(steps):
    last = {step["lesson"]: step["view"] for step in steps}
    endings = []
    for view in (last[number] for number in range(1, len(LESSONS) + 1)):
        hand, you = view["hand"], view["you"]
        (winner,) = (player["seat"] for player in hand["players"] if player["won"])
        known = {
            each["seat"]: each["made"]["kind"]
            for each in (*hand["players"], *you["shown"], you)
            if each["made"]
        }
        endings.append((hand["result"]["ending"], winner, known))
        assert sum(seat["stack"] for seat in view["seats"]) == 3 * STACK
    assert endings == [
        ("show", 0, {0: "pair", 2: "high_card"}),
        ("show", 1, {0: "high_card", 1: "colour", 2: "pair"}),
        ("pack", 0, {0: "sequence", 2: "colour"}),
        ("show", 0, {0: "trail", 1: "pair", 2: "pure_sequence"}),
    ]


def test_each_action_that_is_asked_for_is_on_offer_and_a_bots_step_offers_none(steps):
    for step in steps:
        offered = {offer["type"] for offer in step["view"]["you"]["actions"]}
        assert step["action"]["type"] in offered if "action" in step else not offered
    asked = {step["action"]["type"] for step in steps if "action" in step}
    assert asked == {"see", "bet", "pack", "show", "side_show", "accept"}


def test_the_learner_is_blind_until_they_look(steps):
    first = [step["view"]["you"]["cards"] for step in steps if step["lesson"] == 1 and "action" in step]
    assert first == [None, None, *[("KS", "KH", "4D")] * 2]


def test_learning_needs_no_name_and_stores_nothing(client, db):
    def rows():
        return {model: model._base_manager.count() for model in apps.get_models() if model._meta.managed}

    before = rows()
    page = client.get("/learn/").text
    assert "The cards are set" in page
    assert 'name="player_name"' in page
    assert client.get("/quiz/?round=1&pick=a").status_code == client.get("/rules/ranking/").status_code == 200
    assert rows() == before


def test_a_player_is_not_asked_their_name_again(client, db):
    client.force_login(create_guest("Asha"))
    page = client.get("/learn/").text
    assert 'action="/play/"' in page
    assert 'name="player_name"' not in page


@pytest.mark.parametrize("door", ["members", "invitation"])
def test_behind_a_closed_door_a_stranger_may_learn_and_is_then_led_to_sign_in(client, db, settings, door):
    settings.DOOR = door
    assert [client.get(path).status_code for path in ("/learn/", "/quiz/", "/rules/ranking/")] == [200] * 3
    page = client.get("/learn/").text
    assert 'href="/accounts/login/"' in page
    assert 'action="/play/"' not in page
