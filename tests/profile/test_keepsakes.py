import io
import json
from zipfile import ZipFile

from django.test import Client

from games.moderation.voiding import void_hand
from games.profile.keepsakes import keepsakes_of
from games.profile.own_data import archive
from tests.ladder.climber import Climber
from tests.plays import Game


def hand(game, cards, script):
    """Asha holds the cards, against a poor hand. Each step of the script is played by whoever it names."""
    game.deal(cards, "2S 4H 7D")
    asha = game.players[0]
    if game.on_turn != asha:
        game.act("bet", 10)
    return game.script(script).pk


def kept(player):
    return {each.kind: (each.hand, each.cards) for each in keepsakes_of(player)}


def test_keepsakes_are_the_best_hands_that_stand_and_show_no_card_that_was_not_seen(db):
    game = Game("Asha", "Ravi")
    asha = game.players[0]
    assert kept(asha) == {}
    unseen = hand(game, "AS AH AD", "bet 10, pack")
    bluff = hand(game, "3S 5H 9D", "see, bet 40, bet 40, bet 160, pack")
    kings = hand(game, "KS KH 3D", "see, pack")
    queens = hand(game, "QS QH AD", "see, bet 20, pack")
    colour = hand(game, "2C 5C 9C", "see, bet 40, bet 40, bet 160, bet 160, bet 320, pack")
    assert (kept(asha)["best_cards"][0], kept(asha)["high_card_win"][0]) == (colour, bluff)
    void_hand(colour)
    assert kept(asha) == {
        "best_cards": (kings, ("KS", "KH", "3D")),
        "biggest_win": (bluff, ("3S", "5H", "9D")),
        "blind_win": (unseen, None),
    }
    browser = Client()
    browser.force_login(asha)
    page = browser.get("/profile/").text
    assert f'href="/hands/{unseen}/"' in page and "Ace of" not in page

    void_hand(kings), void_hand(bluff)
    assert kept(asha)["best_cards"][0] == queens
    assert {number for number, _ in kept(asha).values()} == {queens, unseen}


def test_the_download_has_the_ladder_and_the_hand_that_won_its_highest_rung(time):
    asha = Climber(time).play().arrive()
    asha.time.passes(8)
    game = asha.game(asha.table)
    game.deal()
    while game.row.running:
        game.act(*(("bet", 10) if game.on_turn == asha.host else ("pack",)))
    asha.win()
    with ZipFile(io.BytesIO(b"".join(archive(asha.host)))) as files:
        profile = json.loads(files.read("profile.json"))
    assert [(each["rung"], each["won"]) for each in profile["ladder"]] == [(1, 1)]
    assert {each["kind"]: each["hand"] for each in profile["keepsakes"]}["ladder"] == game.play.id
