"""A commitment stands: what happens at the table after it changes the next hand but one."""

import json

import pytest

from games.engine import Rules, proof
from games.engine.proof_check import check_proof
from games.history.records import Viewer, record_for
from games.models import Hand
from games.tables import hosting
from games.tables.hand.dealers_choice import choose_variant
from games.tables.seats import own_seat
from tests.plays import Game, refused
from tests.tables.test_seeds import offer_seed


@pytest.fixture
def game(time):
    game = Game("Asha", "Ravi", "Meena", pause_seconds=5)
    time.passes(3)
    game.sweep()
    return game


def terms_of(game):
    return json.loads(game.view()["next"]["terms"])


def played(game, time):
    """The next hand's record, with its proof checked."""
    time.passes(5)
    game.deal()
    while game.row.running:
        game.act("pack")
    record = record_for(Hand.objects.get(pk=game.play.id), Viewer(game.players[1].pk))
    assert check_proof(record).terms
    return record


def names(record):
    return [each["name"] for each in record["players"]]


def test_a_late_sitter_and_new_rules_wait_for_the_next_hand(game, time):
    before = game.view()["next"]
    assert (terms_of(game)["seats"], terms_of(game)["dealer"]) == ([0, 1, 2], 0)
    gita = game.join("Gita")
    hosting.change_rules(game.table, game.players[0], Rules(20, variant="muflis"))
    assert game.view()["next"] == before
    record = played(game, time)
    assert (names(record), record["rules"]["boot"]) == (["Asha", "Ravi", "Meena"], 10)
    for player in (game.players[1], gita):
        own_seat.agree(game.table, player, 2)
    record = played(game, time)
    assert (names(record), record["rules"]["variant"]) == (["Asha", "Ravi", "Gita"], "muflis")


def test_a_leaver_is_skipped_and_recorded_and_whoever_takes_their_seat_waits(game, time):
    own_seat.leave(game.table, game.players[0])
    game.join("Gita")
    record = played(game, time)
    assert (names(record), record["proof"]["left"], record["dealer"]) == (["Ravi", "Meena"], [0], 0)


def test_it_falls_only_when_too_few_of_its_players_are_left(game, time):
    commitment = game.view()["next"]["commitment"]
    for player in (game.players[0], game.players[2]):
        own_seat.leave(game.table, player)
    game.join("Gita")
    time.passes(60)
    game.sweep()
    announced = game.view()["next"]["commitment"]  # before the deal, however late the clock is
    record = played(game, time)
    assert (names(record), record["proof"]["left"]) == (["Gita", "Ravi"], [])
    assert record["proof"]["commitment"] == announced != commitment


def test_only_those_who_will_be_dealt_in_give_a_seed(time):
    game = Game("Asha", "Ravi", "Meena", pause_seconds=5)
    own_seat.set_sitting_out(game.table, game.players[2], True)
    for player in game.players:
        offer_seed(game.table.pk, player.pk, proof.seed_hash(player.name))
    time.passes(3)
    game.sweep()
    assert [seed["seat"] for seed in game.view()["next"]["seeds"]] == [0, 1, proof.TERMS_SEAT]


@pytest.mark.parametrize("chooses", [True, False])
def test_the_dealer_has_the_whole_time_to_choose_and_the_commitment_comes_after(time, chooses):
    game = Game("Asha", "Ravi", pause_seconds=5, variants=["classic", "muflis"])
    offer_seed(game.table.pk, game.players[1].pk, proof.seed_hash("Ravi"))
    time.passes(29.5)
    game.tend()
    assert game.view()["next"]["commitment"] is None
    if chooses:
        choose_variant(game.table, game.players[0], "muflis")
    time.passes(0.5)
    game.sweep()
    variant = "muflis" if chooses else "classic"
    assert terms_of(game)["rules"]["variant"] == game.view()["next"]["variant"] == variant
    with refused("not_your_choice"):
        choose_variant(game.table, game.players[0], "classic")
    assert played(game, time)["rules"]["variant"] == variant
