"""The wall of games: what a tap on it does, and the stakes that it offers."""

import re

import pytest

from accounts.clubs.models import Member
from accounts.models import Player
from accounts.wallets import funds
from games.clubs.changes import found_club
from games.engine import Rules
from games.engine.house.game import HOUSE_GAMES
from games.engine.teen_patti.variant_keys import DIWALI_MIX
from games.engine.teen_patti.variants import ALL_VARIANTS
from games.models import Table
from games.models.tables import MAX_BOOT
from games.nights.planning import plan_night
from games.tables.hosting import open_table
from games.tables.seats.bots import add_bot
from games.tables.seats.own_seat import sit
from games.tables.stakes import boots_for
from tests.plays import Game

pytestmark = pytest.mark.django_db


def tap(browser, game, **choice):
    answer = browser.post("/play/", {"game": game, **choice})
    assert answer.status_code == 302, answer.context["errors"]
    return Table.objects.get(code=answer.url.split("/")[2])


def test_the_wall_has_every_game_that_is_on_once(client, settings):
    settings.GAMES_OFF = ["dealer"]
    shown = re.findall(r'name="game" value="(\w+)"', client.get("/").text)
    assert sorted(shown) == sorted({*ALL_VARIANTS, "diwali_mix", *HOUSE_GAMES} - {"dealer"})


def test_a_visitor_s_choice_outlasts_the_question_of_their_name_and_a_bad_answer(client):
    choice = {"game": "muflis", "boot": "50", "level": "easy"}
    asked = client.post("/play/", choice, follow=True)
    assert "<h1>Muflis</h1>" in asked.text and not Player.objects.exists()
    refused = client.post("/play/", {**choice, "player_name": " "})
    assert refused.status_code == 400 and "Type a name." in refused.text
    for page in (asked, refused):
        assert choice.items() <= set(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page.text))
    table = tap(client, **choice, player_name="Asha")
    assert table.rules == Rules(50, variant="muflis") and not table.listed and table.untimed
    assert sorted(table.seats.values_list("bot_level", flat=True)) == ["", "easy", "easy", "easy"]
    assert client.get(asked.redirect_chain[0][0]).url == "/"
    assert 'value="50" checked' in client.get("/").text


@pytest.mark.parametrize("sent", [{"game": "poker"}, {"game": "ak47", "boot": "0"}, {"boot": "5000"}])
def test_a_tap_that_cannot_work_says_so_and_moves_no_chip(visit, sent):
    asha = visit("Asha")
    answer = asha.post("/play/", sent)
    assert answer.status_code == 400 and 'role="alert"' in answer.text
    assert not Table.objects.exists() and funds(asha.player).at_tables == 0


@pytest.mark.parametrize(
    ("chips", "boots"),
    [
        (0, [1, 2, 5, 20]),
        (5_000, [1, 5, 20, 100]),
        (9_000, [2, 10, 50, 200]),
        (10_000, [2, 10, 50, 200]),
        (1_000_000, [200, 1000, 5000, 20_000]),
    ],
)
def test_the_stakes_follow_the_chips(chips, boots):
    assert list(boots_for(chips).values()) == boots


def test_no_fortune_is_offered_a_boot_that_no_table_takes():
    assert max(boots_for(10**15).values()) <= MAX_BOOT


def test_stakes_that_the_wallet_cannot_pay_are_off_and_the_choice_steps_down(visit):
    asha = visit("Asha")
    tap(asha, "classic", boot="50")
    sit(open_table(asha.player, Rules(10)), asha.player, 4800)
    radios = re.findall(r'name="boot" value="(\d+)" ?(\w*)', asha.get("/").text)
    assert radios == [("2", ""), ("10", "checked"), ("50", "disabled"), ("200", "disabled")]


def test_trying_game_after_game_leaves_no_chips_behind_but_a_table_for_friends_stays(visit):
    asha = visit("Asha")
    for_friends = open_table(asha.player, Rules(10))
    sit(for_friends, asha.player, 500), add_bot(for_friends, asha.player)
    tables = [tap(asha, game) for game in ("classic", "ak47", "diwali_mix")]
    assert {seat.table for seat in asha.player.seats.all()} == {for_friends, tables[-1]}
    assert funds(asha.player)[:2] == (8500, 1500)
    assert (tables[-1].variants, tables[-1].goes_round) == (list(DIWALI_MIX), True)
    assert "Diwali mix · boot 10" in asha.get("/").text


@pytest.mark.parametrize("game", ["muflis", "auction", "diwali_mix", "andar_bahar"])
def test_people_who_pick_the_same_game_and_stakes_meet(visit, game):
    other = tap(visit("Dev"), "classic", level="people", boot="10")
    first, second = (tap(visit(name), game, level="people", boot="10") for name in ("Asha", "Ravi"))
    assert first == second != other and first.listed and first.seats.count() == 2
    assert tap(visit("Meera"), game, level="people", boot="200").rules.boot == 200


def test_a_guest_plays_the_house_alone_where_the_lobby_is_for_members(visit, settings):
    settings.DOOR = "listed"
    table = tap(visit("Asha"), "dealer", boot="50")
    assert (table.listed, table.rules.boot, table.seats.count()) == (False, 40, 1)


def test_a_guest_who_plays_the_house_alone_finds_the_same_seat_with_a_second_tap(visit, settings):
    settings.DOOR = "listed"
    asha = visit("Asha")
    first, again, other = (tap(asha, game, boot="20") for game in ("dealer", "dealer", "andar_bahar"))
    assert first == again != other and asha.player.seats.count() == 2


def test_what_is_mine_stands_above_the_wall_and_a_knockout_shows_once(visit):
    asha, owner = visit("Asha"), visit("Ravi").player
    club, strangers = found_club(owner, "Adda"), found_club(owner, "Other")
    Member.objects.create(club=club, player=asha.player)
    ours, theirs = open_table(owner, club=club), open_table(owner, club=strangers)
    night = plan_night(owner, "Diwali", club=club)
    knockout = asha.post("/knockout/").url
    above, _, below = asha.get("/").text.partition('id="wall"')
    assert ours.code in above and night.code in above and theirs.code not in above + below
    assert above.count(knockout) == above.count('href="/n/') == 1
    for way in ("/learn/", "/quiz/", "/ladder/"):
        assert f'href="{way}"' in below


def test_an_empty_site_shows_marked_bots_and_counts_only_people_who_are_there(client):
    page = client.get("/")
    assert page.text.count('<span class="badge">Bot</span>') == len(page.context["rung"].rivals)
    game = Game("Asha", "Ravi", listed=True)
    add_bot(game.table, game.players[0])
    game.disconnect(game.players[1])
    assert 'class="here"' not in page.text and "1 person is at an open table" in client.get("/").text
