import pytest

from accounts.models import Player
from accounts.wallets import funds
from games.engine import Rules
from games.models import Table
from games.tables.hosting import open_table
from games.tables.seats.own_seat import sit

pytestmark = pytest.mark.django_db


def test_play_now_takes_a_stranger_to_a_seat_with_three_bots_in_one_step(client):
    answer = client.post("/play/", {"player_name": "  प्रिया ", "level": "hard"})
    table = Table.objects.get()
    assert answer.url == f"/t/{table.code}/"
    assert sorted(seat.bot_level for seat in table.seats.all()) == ["", "hard", "hard", "hard"]
    assert table.host.name == "प्रिया"
    assert 'value="hard" selected' in client.get("/").text


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"player_name": "\u200f ", "level": "easy"}, "Type a name."),
        ({"player_name": "x" * 31, "level": "easy"}, "at most 30 characters"),
        ({"player_name": "Asha", "level": "cheat"}, "not one of the available choices"),
    ],
)
def test_play_now_with_bad_input_names_the_cause_and_makes_nothing(client, sent, cause):
    answer = client.post("/play/", sent)
    assert answer.status_code == 400 and cause in answer.text
    assert not Player.objects.exists() and not Table.objects.exists()


def test_play_now_with_an_empty_wallet_says_what_to_do(visit):
    asha = visit("Asha")
    sit(open_table(asha.player, Rules(10)), asha.player, 10_000)
    assert "Leave a table, or claim a refill" in asha.post("/play/", {"level": "easy"}).text
    assert funds(asha.player).at_tables == 10_000


def test_only_listed_tables_and_my_own_are_shown(visit, client):
    asha = visit("Asha")
    private = open_table(asha.player, Rules(10))
    listed = open_table(visit("Ravi").player, Rules(100_000), name="<b>x</b>", listed=True)
    sit(private, asha.player, 2500)
    strangers, hers = client.get("/").text, asha.get("/").text
    assert listed.code in strangers and private.code not in strangers
    assert "&lt;b&gt;x&lt;/b&gt;" in strangers and "boot 1,00,000" in strangers
    assert private.code in hers and "Your chips: 2,500" in hers


def test_the_number_of_queries_does_not_grow_with_the_tables(visit, client, django_assert_max_num_queries):
    for number in range(8):
        open_table(visit(f"Host {number}").player, Rules(10), listed=True)
    with django_assert_max_num_queries(3):
        assert client.get("/").text.count("0 people here · 6 free seats") == 8


@pytest.mark.parametrize(
    "typed", [" K7M2 Q9XD ", "k7m2-q9xd", "Come! http://192.168.1.5:8000/t/k7m2q9xd/?from=chat"]
)
def test_a_code_is_found_however_it_is_typed_or_pasted(visit, client, typed):
    open_table(visit("Asha").player, Rules(10))
    Table.objects.update(code="k7m2q9xd")
    assert client.get("/t/", {"code": typed}).url == "/t/k7m2q9xd/"


@pytest.mark.parametrize("typed", ["", "zzzzzzzz", "\x01", "प्रिया"])
def test_an_unknown_code_is_said_to_be_unknown(client, typed):
    answer = client.get("/t/", {"code": typed})
    assert answer.status_code == 404 and "There is no table with this code." in answer.text
