import pytest

from games.engine.teen_patti.rules import party
from games.models import Action, Seat, nights
from games.nights import entries, hosting
from ledger.models import Transfer
from ledger.transfers import transfer
from tests.nights.evening import Evening
from tests.plays import assert_books_are_sound, refused

BEST, MIDDLE, WORST = "AS AH AD", "KS KH 2D", "2S 5H 9D"


def with_stacks(evening, *stacks):
    """Shifts chips between the seats of the one table. Returns its players."""
    seats = list(Seat.objects.order_by("number"))
    amounts = {seat.account_id: stack - seat.stack for seat, stack in zip(seats, stacks, strict=True)}
    transfer(Transfer.Kind.ADJUSTMENT, f"arranged:{seats[0].account_id}", amounts)
    for seat, stack in zip(seats, stacks, strict=True):
        Seat.objects.filter(pk=seat.pk).update(stack=stack)
    return [seat.player for seat in seats]


def ranking(evening, players):
    return [evening.places()[player.pk] for player in players]


def test_absent_players_are_dealt_in_and_packed_hand_after_hand(time):
    evening = Evening(time, 2, chips=1000).start()
    game = evening.deal(evening.tables()[0])
    for _ in range(6):
        evening.wait(5)
        game.tend()
        game.deal()
    assert Action.objects.filter(cause="timeout").count() == 6
    assert [seat["sitting_out"] for seat in game.view()["seats"]] == [False, False]


def test_the_boot_and_its_caps_rise_but_a_running_hand_keeps_its_own(time):
    evening = Evening(time, 2, rules=party(10), chips=1000, level_seconds=20).start()
    game = evening.deal(evening.tables()[0])
    evening.wait(17)
    assert (game.row.rules, game.play.hand.rules) == (party(20), party(10))
    assert game.view()["table"]["night"]["next_boot"] == 30
    assert [evening.row.rules_at(level).boot for level in range(6)] == [10, 20, 30, 50, 100, 200]


def test_those_out_in_one_hand_rank_by_the_chips_that_they_had_before_it(time):
    evening = Evening(time, 3).start()
    players = with_stacks(evening, 160, 60, 80)
    evening.all_in(evening.deal(evening.tables()[0], BEST, MIDDLE, WORST))
    evening.tick()
    assert (evening.row.state, ranking(evening, players)) == ("over", [1, 3, 2])
    assert_books_are_sound()


def test_a_rise_puts_out_all_with_no_more_than_the_new_boot(time):
    evening = Evening(time, 4, level_seconds=8).start().all_have_played()
    players = with_stacks(evening, 344, 15, 20, 21)
    evening.wait(8)
    assert [evening.status(player) for player in players] == ["seated", "out", "out", "seated"]
    assert ranking(evening, players) == [1, 4, 3, 2]


@pytest.mark.parametrize(("stacks", "places"), [((60, 140, 100), [3, 1, 2]), ((120, 60, 120), [1, 3, 1])])
def test_if_all_would_go_the_most_chips_wins(time, monkeypatch, stacks, places):
    monkeypatch.setattr(nights, "RISES", (1, 20))
    evening = Evening(time, 3, level_seconds=8).start().all_have_played()
    players = with_stacks(evening, *stacks)
    evening.wait(8)
    assert (evening.row.state, ranking(evening, players)) == ("over", places)


def test_leaving_forfeits_and_the_chips_stay_in_the_book(time):
    evening = Evening(time, 3, rebuys=1).start().all_have_played()
    leaver = evening.players[0]
    entries.withdraw(evening.night, leaver)
    evening.tick()
    assert (evening.status(leaver), evening.places()[leaver.pk], evening.chips()) == ("left", 3, 300)
    with refused("out"):
        entries.enter(evening.night, leaver)
    with refused("not_out"):
        entries.rebuy(evening.night, leaver)


def test_the_last_player_out_has_half_a_minute_to_rebuy(time):
    evening = Evening(time, 2, rebuys=1).start()
    winner, loser = with_stacks(evening, 100, 100)
    evening.all_in(evening.deal(evening.tables()[0], BEST, WORST))
    evening.wait(28)
    entries.rebuy(evening.night, loser)
    with refused("not_out"):
        entries.rebuy(evening.night, loser)
    evening.tick()
    assert (evening.sizes(), evening.chips()) == ([2], 300)
    evening.all_in(evening.deal(evening.tables()[0], BEST, WORST))
    evening.tick()
    assert (evening.row.state, ranking(evening, [winner, loser])) == ("over", [1, 2])


def test_a_knockout_that_is_ended_early_ranks_those_left_by_chips(time):
    evening = Evening(time, 3).start().all_have_played()
    players = with_stacks(evening, 50, 200, 50)
    hosting.end(evening.night, evening.host)
    assert (evening.row.state, ranking(evening, players)) == ("over", [2, 1, 2])
