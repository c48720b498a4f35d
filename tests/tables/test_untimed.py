"""At an untimed table, the turn clock stands still while its one person has the table open."""

import uuid

import pytest

from accounts.guests import create_guest
from games import engine
from games.engine.catalog import GAMES
from games.models import Action
from games.sweep import sweep
from games.tables import hosting
from games.tables.clock import presence
from games.tables.seats import bots, own_seat
from tests.plays import Game, act, refused

TURN, BANK = 10, 5


def with_a_bot(time, **settings):
    """Asha is on turn."""
    game = Game("Asha", untimed=True, turn_seconds=TURN, time_bank_seconds=BANK, **settings)
    bots.add_bot(game.table, game.players[0], "hard")
    game.deal()
    while game.play.waits_for != [game.players[0].pk]:
        passes(time, 3)
    return game


@pytest.fixture(autouse=True)
def _bots_stay_in(monkeypatch):
    monkeypatch.setattr(
        "games.bots.choose", lambda level, view, *_: engine.Action(view.viewer, "bet", view.stake)
    )


@pytest.fixture
def game(time):
    return with_a_bot(time)


def passes(time, seconds):
    time.passes(seconds)
    sweep()


def timed_out():
    return Action.objects.filter(cause="timeout").exists()


def has_one_whole_turn(time):
    passes(time, TURN + BANK - 1)
    early = timed_out()
    passes(time, 1)
    return not early and timed_out()


def test_thinking_for_an_hour_costs_neither_the_hand_nor_the_time_bank(game, time):
    version = game.row.version
    for _ in range(6):
        passes(time, 600)
    assert game.row.version == version and game.row.due_at.timestamp() == time.now + TURN
    assert game.view()["table"]["untimed"] is True
    game.act("bet", 10)
    assert game.play.banks == (BANK, BANK) and not timed_out()


def test_whoever_goes_has_one_whole_turn_from_then(game, time):
    passes(time, 600)
    time.passes(3)
    game.disconnect(game.players[0])
    assert has_one_whole_turn(time)
    assert game.row.untimed


def test_coming_back_stops_the_clock_again_each_time(game, time):
    for _ in range(2):
        passes(time, 600)
        game.disconnect(game.players[0])
        passes(time, TURN + BANK - 1)
        game.connect(game.players[0])
    passes(time, 600)
    assert game.row.running and not timed_out()


def test_a_crash_after_a_long_think_costs_no_hand_and_hangs_no_table(time, settings):
    settings.HOSTED = True
    dying, living = uuid.uuid4(), uuid.uuid4()

    def serve(seconds, *leases):
        for _ in range(seconds // 5):
            time.passes(5)
            for lease in leases:
                presence.renew_lease(lease, presence.Renewal(time.now))
            sweep()

    for lease in (dying, living):
        presence.start_lease(lease)
    game = Game("Asha", lease=dying, untimed=True, turn_seconds=TURN, time_bank_seconds=BANK)
    bots.add_bot(game.table, game.players[0])
    game.deal()
    serve(60, dying, living)
    serve(TURN + BANK + 5, living)
    assert not timed_out()
    serve(TURN + BANK, living)
    assert timed_out()


@pytest.mark.parametrize("how", ["sits", "waits", "switch", "closes"])
def test_it_ends_with_a_whole_turn_for_the_player_who_was_thinking(game, time, how):
    passes(time, 600)
    asha = game.players[0]
    if how == "sits":
        game.join("Ravi")
    elif how == "waits":
        game.connect(ravi := create_guest("Ravi"))
        own_seat.join_waiting_list(game.table, ravi, 1000)
    elif how == "switch":
        hosting.set_switches(game.table, asha, untimed=False)
    else:
        hosting.close_table(game.table, asha)
    assert game.view()["table"]["untimed"] is False
    assert has_one_whole_turn(time)


def test_a_watcher_or_another_bot_is_no_company(game, time):
    game.connect(create_guest("Ravi"))
    bots.add_bot(game.table, game.players[0])
    passes(time, 600)
    assert game.row.untimed and not timed_out()


def test_the_host_may_stop_the_clock_only_when_alone(time):
    game = Game("Asha", "Ravi")
    asha, ravi = game.players
    with refused("has_company"):
        hosting.set_switches(game.table, asha, untimed=True)
    own_seat.leave(game.table, ravi)
    hosting.set_switches(game.table, asha, untimed=True)
    assert game.row.untimed


def test_a_round_against_the_house_waits_until_its_one_player_is_ready(time):
    game = Game("Asha", rules=GAMES["andar_bahar"].read_rules({"boot": 20}), untimed=True)
    game.tend()
    asha = game.players[0]
    act(game.request("wager", 20, by=asha)._replace(details={"spot": "andar"}))
    passes(time, 600)
    assert game.play.window
    game.act("ready", by=asha)
    assert game.play.hand.over
