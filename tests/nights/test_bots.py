import csv
from random import Random

import pytest
from django.test import Client

from accounts.characters import CHARACTERS
from accounts.guests import create_guest
from games.clubs.changes import found_club
from games.live.answers import hint
from games.models import Hand, Night, Seat
from games.nights import answers, bots, entries, hosting, planning
from games.nights.standings import standings
from games.notices.models import Recipient
from games.tables.state.snapshot import load_snapshot
from tests.nights.evening import Evening
from tests.nights.test_knockout import with_stacks
from tests.plays import assert_books_are_sound, refused


def bots_of(night):
    return list(night.entrants.exclude(bot_level="").values_list("player__name", "bot_level"))


def test_a_night_is_filled_with_one_bot_of_each_style_and_filled_again_when_that_changes(time):
    evening = Evening(time, 1, bots=5)
    assert len({CHARACTERS[name] for name, _ in bots_of(evening.night)}) == 5
    planning.change_night(evening.night, evening.host, bots=16, bot_level="hard")
    assert [level for _, level in bots_of(evening.night)] == ["hard"] * 16
    assert [row.name for row in answers.everyones(evening.row)] == ["P0"]
    planning.change_night(evening.night, evening.host, bots=0)
    assert evening.night.entrants.count() == 1


def test_bad_settings_and_bots_in_a_club_are_refused(time):
    host = create_guest("Host")
    with refused("bad_setting"):
        planning.plan_night(host, "Diwali", bots=17)
    with refused("bad_level"):
        planning.plan_night(host, "Diwali", bots=1, bot_level="genius")
    with refused("no_bots"):
        planning.plan_night(host, "Diwali", club=found_club(host, "Adda"), bots=1)


def test_one_host_cannot_keep_the_clock_busy_with_many_nights_of_bots(time):
    host = create_guest("Host")
    first, _, third = (planning.plan_night(host, "Diwali", bots=count) for count in (16, 15, 1))
    with refused("too_many_bots"):
        planning.plan_night(host, "Diwali", bots=1)
    with refused("too_many_bots"):
        planning.change_night(third, host, bots=2)
    planning.change_night(first, host, bot_level="hard")


def test_a_night_has_no_coach_even_at_a_table_of_bots(time):
    evening = Evening(time, 1, bots=2)
    evening.start()
    table = evening.table_of(evening.players[0])
    evening.deal(table)
    with refused("no_hints"):
        hint(load_snapshot(table.pk), evening.players[0].pk, even_blind=True)


def test_bots_never_start_without_a_person_and_a_series_hands_them_on(time):
    evening = Evening(time, 0, bots=3, repeat="weekly")
    with refused("too_few_players"):
        evening.start()
    time.passes(3601)
    evening.tick()
    assert evening.row.state == "coming"
    person = evening.enter("Asha")
    evening.tick()
    assert evening.sizes() == [4]
    assert len(bots_of(Night.objects.get(follows=evening.night))) == 3
    assert set(Recipient.objects.values_list("player", flat=True)) <= {person.pk, evening.host.pk}


@pytest.mark.parametrize(("seats", "level"), [(2, "easy"), (4, "expert")])
def test_bots_play_a_night_of_several_tables_to_its_end_with_the_nights_own_chips(time, seats, level):
    evening = Evening(time, 1, bots=4, bot_level=level, seats=seats, chips=200, level_seconds=15, rebuys=1)
    evening.start()
    (person,) = evening.players
    for _ in range(400):
        evening.wait(3)
        for table in evening.tables():
            evening.game(table).tend()
        if evening.row.is_past:
            break
    rows = standings(evening.row)
    assert evening.row.state == "over" and Hand.objects.exclude(players__player=person).exists()
    assert sum(row.chips for row in rows) == evening.chips() == 5 * 200
    assert [row.bot for row in rows] == [True] * 4 + [False]  # who never moved
    assert_books_are_sound()


def test_a_knockout_ends_as_its_last_person_goes_out_and_bots_rank_by_their_chips(time):
    evening = Evening(time, 1, bots=3).start().all_have_played()
    others = iter([190, 110, 95])
    with_stacks(evening, *(next(others) if seat.bot_level else 5 for seat in Seat.objects.order_by("number")))
    evening.tick()
    night = evening.row
    assert night.state == "over"
    assert [(row.place, row.chips) for row in standings(night)] == [(1, 190), (2, 110), (3, 95), (4, 5)]
    assert Client().get(f"/results/{night.share_key}/").text.count(">Bot<") == 3
    lines = Client().get(f"/results/{night.share_key}/standings.csv").text.split()
    assert [row[-1] for row in csv.reader(lines)] == ["bot", "yes", "yes", "yes", "no"]


def test_a_person_with_a_rebuy_is_waited_for(time):
    evening = Evening(time, 1, bots=2, rebuys=1).start()
    others = iter([150, 145])
    with_stacks(evening, *(next(others) if seat.bot_level else 5 for seat in Seat.objects.order_by("number")))
    evening.wait(20)
    entries.rebuy(evening.night, evening.players[0])
    evening.wait(20)
    assert (evening.row.state, evening.sizes()) == ("running", [3])


def test_a_timed_night_keeps_its_bots_seated_and_ends_once_no_person_has_come_for_long(time, monkeypatch):
    monkeypatch.setattr(bots, "ENDS_AFTER_SECONDS", 200)
    evening = Evening(time, 1, kind="timed", bots=2).start()
    evening.wait(190)
    assert (evening.row.state, evening.sizes()) == ("running", [2])
    evening.wait(12)
    assert evening.row.state == "over"


def test_the_host_removes_a_bot_like_anyone(time):
    evening = Evening(time, 1, bots=2).start()
    hosting.remove_entrant(evening.night, evening.host, Seat.objects.exclude(bot_level="")[0].player_id)
    evening.play_at_random(Random(1))
    assert (evening.sizes(), evening.chips()) == ([2], 300)
    assert_books_are_sound()
