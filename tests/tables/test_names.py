"""What people are called at an unlisted table."""

from unittest.mock import Mock

import pytest

from accounts.guests import create_guest
from accounts.models import Player
from accounts.text import name_key
from games.tables.state.names import called_among
from tests.plays import Game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Rohan", "Asha"], ["Rohan", "Asha"]),
        (["Rohan", "rohan", "Rоhan"], ["Rohan", "rohan 2", "Rоhan 3"]),  # the last has a Cyrillic о
        (["Rohan", "Rohan", "Rohan 2"], ["Rohan", "Rohan 3", "Rohan 2"]),
        (["Agent 7", "Agent 007"], ["Agent 7", "Agent 007"]),
        (["Koel", "Koel 2"], ["Koel 2", "Koel 2 2"]),  # a bot's name
    ],
)
def test_a_number_appears_only_where_namesakes_meet(typed, shown):
    for elsewhere in ("Rohan", "Rohan", "Rohan", "Agent 7"):
        create_guest(elsewhere)
    players = [create_guest(name) for name in typed]
    called = called_among(reversed(players))
    assert [called.get(player.name, player.name) for player in players] == shown


@pytest.mark.parametrize("listed", [False, True])
def test_frames_keep_the_unique_name_and_only_an_unlisted_table_adds_the_typed_one(client, listed):
    create_guest("Rohan")
    game = Game("Rohan", "Asha", listed=listed)
    view = game.view()
    assert [seat["name"] for seat in view["seats"]] == ["Rohan 2", "Asha"]
    assert view.get("called") == (None if listed else {"Rohan 2": "Rohan"})
    assert ("Rohan 2" in client.get(f"/t/{game.table.code}/").text) == listed


def test_the_tally_goes_by_the_table_s_names(client, time):
    create_guest("Rohan")
    game = Game("Rohan", "Asha")
    game.deal()
    game.act("pack")
    page = client.get(f"/t/{game.table.code}/tally/").text
    assert "<bdi>Rohan</bdi>" in page and "Rohan 2" not in page


def test_a_crowd_of_namesakes_costs_one_key_each(monkeypatch):
    crowd = [
        Player(pk=at, name=f"Rohan {at}", name_key=name_key(f"Rohan {at}"), typed_key=name_key("Rohan"))
        for at in range(200, 300)
    ]
    monkeypatch.setattr("games.tables.state.names.name_key", counted := Mock(wraps=name_key))
    assert list(called_among(crowd).values()) == ["Rohan", *(f"Rohan {number}" for number in range(2, 101))]
    assert counted.call_count < len(crowd)
