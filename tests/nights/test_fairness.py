"""A night's absentees, its odd player, and its host's moves."""

import csv
import random
from collections import Counter
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import Hand, HandPlayer, Presence, Seat
from games.nights import entries, hosting
from games.nights.standings import standings
from games.tables.seats import own_seat
from tests.nights.evening import Evening
from tests.nights.test_knockout import BEST, WORST
from tests.plays import assert_books_are_sound

pytestmark = pytest.mark.any_database

LONG = {"chips": 10_000, "length_seconds": 7200, "level_seconds": 7200, "turn_seconds": 300}


def test_an_entrant_who_never_came_takes_no_place_and_is_listed_last(time, client):
    evening = Evening(time, 3, "timed").start()
    absent, *came = evening.players
    evening.connect(*came)
    evening.deal(evening.tables()[0]).script("bet 10, pack")
    hosting.end(evening.night, evening.host)
    client.force_login(absent)
    rows = client.get(f"/api/v1/nights/{evening.night.code}/standings/").json()["results"]
    assert [(row["place"], row["net"], row["status"], row["absent"]) for row in rows] == [
        (1, 10, "finished", False),
        (2, -10, "finished", False),
        (None, 0, "finished", True),
    ]
    you = client.get(f"/api/v1/nights/{evening.night.code}/").json()["you"]
    assert (you["place"], you["absent"]) == (None, True)
    results = f"/results/{evening.night.share_key}/"
    lines = csv.DictReader(client.get(f"{results}standings.csv").content.decode("utf-8-sig").splitlines())
    assert [(line["place"], line["absent"]) for line in lines] == [("1", "no"), ("2", "no"), ("", "yes")]
    for address in (results, f"/n/{evening.night.code}/screen/", f"/n/{evening.night.code}/"):
        page = client.get(address).text
        assert page.count("Absent") == 1 and page.index("Absent") > page.index(f">{absent.name}<")
    assert "You made no move, so you take no place." in page


def test_the_clocks_moves_earn_no_place_in_a_knockout_whatever_the_chips(time):
    evening = Evening(time, 3).start()
    game = evening.deal(evening.tables()[0])
    timed_out = game.on_turn
    evening.wait(5)
    game.tend()
    packer = game.on_turn
    game.script("pack")
    hosting.end(evening.night, evening.host)
    rows = standings(evening.row)
    assert (rows[0].player, rows[0].place, rows[0].chips) == (packer.pk, 1, 90)
    assert [(row.place, row.absent) for row in rows[1:]] == [(None, True)] * 2
    assert timed_out.pk in {row.player for row in rows[1:]}


def test_a_move_counts_after_a_change_of_table_and_in_a_night_from_before_the_upgrade(time):
    evening = Evening(time, 4, seats=3).start()
    game = evening.deal(evening.tables()[0], BEST, WORST)
    mover = game.on_turn
    game.script("pack")
    hosting.move_entrant(evening.night, evening.host, mover.pk, 2)
    assert evening.table_of(mover).number == 2
    assert [player for player, place in evening.places().items() if place] == [mover.pk]
    evening.night.entrants.update(has_played=False)
    migration = import_module("games.migrations.0003_fair_nights")
    migration.note_who_has_played(apps, SimpleNamespace(connection=connection))
    assert [player for player, place in evening.places().items() if place] == [mover.pk]


def test_a_night_that_was_over_before_the_upgrade_keeps_its_places(time):
    evening = Evening(time, 2).start()
    hosting.end(evening.night, evening.host)
    migration = import_module("games.migrations.0003_fair_nights")
    migration.note_who_has_played(apps, SimpleNamespace(connection=connection))
    assert list(evening.places().values()) == [1, 1]


@pytest.mark.parametrize("seed", range(8))
def test_those_who_came_to_a_timed_night_are_brought_together_within_twenty_seconds(time, seed):
    rng = random.Random(seed)
    size = 2 + seed % 4
    evening = Evening(time, rng.randint(size + 1, 13), "timed", seats=size, **LONG).start()
    came = [table.seats.first().player for table in evening.tables()]
    for _ in range(5):
        evening.follow(*came)
        evening.wait(4)
    assert {seat.player for seat in Seat.objects.all()} == set(came)
    assert len(evening.sizes()) == -(-len(came) // size)
    assert evening.sizes().count(1) == (size == 2 and len(came) % 2)
    late = next(player for player in evening.players if player not in came)
    entries.enter(evening.night, late)
    evening.wait(8)
    assert evening.status(late) == "seated"
    assert_books_are_sound()


def test_someone_who_sits_out_does_not_keep_two_others_apart(time):
    evening = Evening(time, 3, "timed", seats=2, **LONG).start()
    evening.connect(*evening.players)
    resting = evening.tables()[0].seats.first().player
    own_seat.set_sitting_out(evening.table_of(resting), resting, True)
    evening.wait(20)
    assert (evening.status(resting), evening.sizes()) == ("away", [2])


def test_a_chair_that_is_in_nobodys_way_is_kept_through_a_short_absence(time):
    evening = Evening(time, 6, "timed", seats=3, **LONG).start()
    dropped, *others = evening.players
    evening.connect(*others)
    evening.wait(170)
    evening.connect(dropped)
    evening.wait(4)
    Presence.objects.filter(player=dropped).delete()
    evening.wait(170)
    assert evening.status(dropped) == "seated"
    evening.wait(16)
    assert evening.status(dropped) == "away"


def play_a_round(evening):
    """Each table deals and plays for as long as it will, up to three hands, before the night next looks."""
    evening.follow(*evening.players)
    evening.wait(max(3, evening.night.pause_seconds))
    for table in evening.tables():
        game = evening.game(table)
        for _ in range(3):
            game.tend()
            if game.row.running:
                game.act("pack")
    evening.wait(3)


@pytest.mark.parametrize("pause", [0, 5])
@pytest.mark.parametrize("kind", ["timed", "knockout"])
@pytest.mark.parametrize("count", [3, 5])
def test_the_odd_players_wait_goes_round(time, kind, count, pause):
    evening = Evening(time, count, kind, seats=2, pause_seconds=pause, **LONG).start()
    for _ in range(count):
        play_a_round(evening)
    dealt = Counter(HandPlayer.objects.values_list("player", flat=True))
    assert dealt == dict.fromkeys((player.pk for player in evening.players), count - 1)
    assert_books_are_sound()


@pytest.mark.parametrize("seed", [2, 3, *(pytest.param(seed, marks=pytest.mark.long) for seed in (0, 1, 4))])
def test_for_any_field_nobody_waits_while_a_table_deals_twice(time, seed):
    """Tables play at their own speeds, and the night's clock looks only now and then."""
    rng = random.Random(seed)
    size = rng.choice([3, 4, 6]) if seed % 4 == 3 else 2
    count = rng.randint(size + 1, 9) if size > 2 else rng.choice([3, 5, 7])
    kind, pause = ("timed", "knockout")[seed % 2], rng.choice([0, 0, 2])
    evening = Evening(time, count, kind, seats=size, pause_seconds=pause, **LONG).start()
    evening.follow(*evening.players)
    waiter, last_hand, waited = None, 0, set()
    for _ in range(20 * count if size == 2 else 30):
        time.passes(1)
        game = evening.game(rng.choice(evening.tables()))
        for _ in range(rng.randint(1, 3)):
            game.tend()
            if game.row.running:
                game.act("pack")
        if rng.random() < 0.7:
            evening.tick()
            evening.follow(*evening.players)
        alone = [table.seats.get().player_id for table in evening.tables() if table.seats.count() == 1]
        assert len(alone) == (size == 2)
        if alone and alone != [waiter]:
            (waiter,), last_hand = alone, max(Hand.objects.values_list("pk", flat=True), default=0)
            waited.add(waiter)
        if alone:
            missed = Counter(Hand.objects.filter(pk__gt=last_hand).values_list("table", flat=True))
            assert max(missed.values(), default=0) <= 1
    assert len(waited) == (count if size == 2 else 0)
    assert len(set(HandPlayer.objects.values_list("player", flat=True))) == count
    assert_books_are_sound()


def test_tables_deal_freely_again_once_the_number_is_even(time):
    evening = Evening(time, 3, seats=2, **LONG).start()
    game = evening.deal(evening.tables()[0])
    game.script("pack")
    evening.enter("Late")
    evening.tick()
    for _ in range(3):
        game.deal().script("pack")
    assert (evening.sizes(), game.table.hands.exclude(ended_at=None).count()) == ([2, 2], 4)


def test_an_absent_odd_player_is_not_given_the_chair_of_one_who_came(time):
    evening = Evening(time, 3, "timed", seats=2, **LONG).start()
    table = evening.tables()[0]
    pair = evening.game(table).players
    evening.connect(*pair)
    for _ in range(2):
        evening.deal(table).script("pack")
        evening.tick()
    assert evening.game(table).players == pair


@pytest.mark.parametrize("in_hand", [False, True])
def test_a_hosts_move_holds_and_balancing_moves_somebody_else(time, in_hand):
    evening = Evening(time, 7).start()
    larger, smaller = evening.tables()
    mover = smaller.seats.first().player
    game = evening.deal(larger) if in_hand else None
    hosting.move_entrant(evening.night, evening.host, mover.pk, larger.number)
    evening.wait(4)
    if game:
        game.script("pack, pack, pack")
    evening.wait(4)
    assert (evening.table_of(mover), evening.sizes()) == (larger, [4, 3])


def test_when_tables_merge_the_others_come_to_whoever_the_host_placed(time):
    evening = Evening(time, 5, seats=4).start()
    first, second = evening.tables()
    mover = first.seats.first().player
    hosting.move_entrant(evening.night, evening.host, mover.pk, second.number)
    hosting.remove_entrant(evening.night, evening.host, second.seats.exclude(player=mover).first().player_id)
    evening.wait(4)
    assert (evening.table_of(mover), evening.sizes()) == (second, [4])


def test_the_hosts_latest_move_wins_at_a_table_that_they_have_filled(time):
    evening = Evening(time, 4, seats=2).start()
    first, second = evening.tables()
    for seat in (*first.seats.all(), last := second.seats.first()):
        hosting.move_entrant(evening.night, evening.host, seat.player_id, first.number)
    evening.wait(4)
    assert (evening.table_of(last.player), evening.sizes()) == (first, [2, 2])


def test_whoever_the_host_placed_takes_their_turn_to_wait_without_being_moved(time):
    evening = Evening(time, 3, seats=2, **LONG).start()
    placed = evening.tables()[0].seats.first().player
    hosting.move_entrant(evening.night, evening.host, placed.pk, 2)
    for _ in range(6):
        play_a_round(evening)
        assert evening.table_of(placed).number == 2
    assert set(Counter(HandPlayer.objects.values_list("player", flat=True)).values()) == {4}
