"""What an expert bot remembers at a real table."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from games import bots
from games.models import Seat
from games.profile import own_data
from games.profile.deletion import delete_account
from games.tables.seats import own_seat
from games.tables.seats.bots import add_bot
from tests.plays import Game, assert_books_are_sound

pytestmark = pytest.mark.django_db
LOOKED_AND_PACKED = {"blind": {"see": 1}, "first_of_two": {"pack": 1}, "boots": {"lost": 1}}


@pytest.fixture
def told(monkeypatch):
    """The habits that bots are given. They only bet, so that the person gets a turn."""
    given = []

    def choose(level, view, events, rng, habits):
        given.append(habits)
        return bots.Turn(view, events).stay()

    monkeypatch.setattr(bots, "choose", choose)
    monkeypatch.setattr("games.tables.clock.timeouts.in_style", lambda style, action, *rest: action)
    return given


def against(level):
    game = Game("Asha")
    add_bot(game.table, game.players[0], level)
    return game


def until_her_turn(game, time):
    game.deal()
    while game.play.waits_for != [game.players[0].pk]:
        time.passes(3)
        game.tend()
    return game


def habits(game):
    return Seat.objects.get(player=game.players[0]).habits


def test_the_expert_is_told_what_earlier_hands_left_in_the_database(time, told):
    game = against("expert")
    until_her_turn(game, time).script("see, pack")
    assert habits(game) == LOOKED_AND_PACKED
    until_her_turn(game, time).act("bet", 10)
    time.passes(3)
    game.tend()
    assert told[-1][0] == LOOKED_AND_PACKED


def test_nothing_is_kept_where_no_expert_plays(time, told):
    until_her_turn(against("hard"), time).script("see, pack")
    assert list(Seat.objects.values_list("habits", flat=True)) == [None, None]


def test_a_hand_settles_though_the_expert_fails_to_learn_from_it(time, told, monkeypatch, caplog):
    monkeypatch.setattr("games.tables.hand.habits.learn", lambda *_: 1 / 0)
    game = until_her_turn(against("expert"), time)
    game.script("see, pack")
    assert game.play.hand.over and habits(game) is None and "failed to learn" in caplog.text
    assert_books_are_sound()


def test_a_timeout_is_no_habit(time, told):
    game = until_her_turn(against("expert"), time)
    time.passes(120)
    game.tend()
    assert habits(game) is None
    assert game.table.hands.exclude(ended_at=None).get().timeouts == 1


def test_habits_are_in_the_players_download_and_in_no_frame(time, told):
    game = until_her_turn(against("expert"), time)
    game.script("see, pack")
    zipped = ZipFile(BytesIO(b"".join(own_data.archive(game.players[0]))))
    assert json.loads(zipped.read("profile.json"))["seats"][0]["habits"] == LOOKED_AND_PACKED
    assert "first_of_two" not in json.dumps(game.view(game.players[0]))


def test_habits_go_with_the_seat_and_with_the_account(time, told):
    game = until_her_turn(against("expert"), time)
    game.script("see, pack")
    asha = game.players[0]
    own_seat.leave(game.table, asha)
    own_seat.sit(game.table, asha, 1000, 0)
    assert habits(game) is None
    until_her_turn(game, time).script("see, pack")
    delete_account(asha)
    assert not Seat.objects.filter(player=asha).exists()


def test_an_older_client_is_told_that_an_expert_is_hard():
    person, bot = against("expert").view()["seats"]
    assert (bot["bot"], bot["level"]) == ("hard", "expert")
    assert "level" not in person


def test_experts_play_whole_hands_at_a_real_table(time, caplog):
    game = against("expert")
    add_bot(game.table, game.players[0], "expert")
    for _ in range(3):
        game.deal()
        while play := game.row.running:
            if play.waits_for == [game.players[0].pk]:
                game.act("pack")
            else:
                time.passes(3)
                game.tend()
    assert not caplog.records
    assert all(seat.habits for seat in Seat.objects.all())
    assert_books_are_sound()
