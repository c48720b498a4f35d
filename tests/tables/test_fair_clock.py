"""Time during which the site was not serving never counts against a player."""

import uuid

import pytest

from games.models import Lease, Outage, Presence, Seat
from games.sweep import sweep
from games.tables.clock import presence
from games.tables.clock.presence import Renewal
from tests.plays import Game


class Process:
    def __init__(self, time):
        self.time, self.lease = time, uuid.uuid4()
        presence.start_lease(self.lease)

    def renew(self, **account):
        presence.renew_lease(self.lease, Renewal(self.time.now, **account))

    def freeze(self, seconds, *others):
        """Meanwhile the sweep goes on, and so do the other processes."""
        began = self.time.now
        for _ in range(seconds):
            serve(self.time, 1, *others)
        self.renew(outages=[(None, began, self.time.now)])


@pytest.fixture(autouse=True)
def _several_processes(settings):
    settings.HOSTED = True


@pytest.fixture
def web(time):
    return Process(time)


@pytest.fixture
def game(web):
    return Game("Asha", "Ravi", lease=web.lease, turn_seconds=10, time_bank_seconds=0).deal()


def serve(time, seconds, *processes):
    time.passes(seconds)
    for process in processes:
        process.renew()
    sweep()


def has_fresh_turn(game, time):
    return game.row.running is not None and game.play.due == time.now + 10


@pytest.mark.parametrize("closes_the_tab", [False, True])
def test_a_player_who_walks_away_is_packed_on_time(game, web, time, closes_the_tab):
    if closes_the_tab:
        game.disconnect(game.on_turn)
    serve(time, 10, web)
    assert game.play.hand.over


def test_the_sweep_waits_until_the_lease_is_renewed_past_the_deadline(game, web, time):
    serve(time, 9.9, web)
    serve(time, 0.2)
    assert game.row.running and game.play.due < time.now
    serve(time, 0.1, web)
    assert game.play.hand.over


@pytest.mark.parametrize("drained", [False, True])
def test_a_dead_process_gives_one_fresh_turn(game, web, time, drained):
    other = Process(time)
    if drained:
        presence.end_lease(web.lease)
    serve(time, 10, other)
    assert has_fresh_turn(game, time)
    serve(time, 10, other)
    assert game.play.hand.over


def test_whoever_has_no_socket_is_not_packed_while_sockets_are_kept_waiting(game, web, time):
    def serve_with_a_queue():
        time.passes(10)
        web.renew(jammed=True)
        sweep()

    game.disconnect(game.on_turn)
    for _ in range(3):
        serve_with_a_queue()
        assert has_fresh_turn(game, time)
    time.passes(1)
    web.renew(jammed=True)
    game.connect(game.on_turn)
    assert has_fresh_turn(game, time)
    serve_with_a_queue()
    assert game.play.hand.over


@pytest.mark.parametrize("thaws", [False, True])
def test_a_socket_that_a_process_froze_before_recording_gets_the_time_to_find_another(game, web, time, thaws):
    frozen = Process(time)
    game.disconnect(game.on_turn)  # and is let in by the other, which then stands still
    if thaws:
        frozen.freeze(8, web)
    else:
        serve(time, 8, web)
    frozen_too = [frozen] if thaws else []
    for _ in range(7):
        serve(time, 1, web, *frozen_too)
        assert game.row.running
    serve(time, 1, web, *frozen_too)
    assert game.play.hand.over


def test_a_freeze_writes_one_row_and_its_time_is_added_when_the_turn_falls_due(game, web, time):
    version, due, presences = game.row.version, game.play.due, list(Presence.objects.values())
    serve(time, 3, web)
    web.freeze(2)
    serve(time, 4, web)
    assert (game.row.version, Outage.objects.count()) == (version, 1)
    assert list(Presence.objects.values()) == presences
    serve(time, 1, web)
    assert game.view()["hand"]["clock"]["bank_ends"] == 1000 * (due + 2)
    serve(time, 1.75, web)
    assert game.row.running
    serve(time, 0.25, web)
    assert game.play.hand.over


def test_through_recurring_stalls_a_player_is_packed_after_a_whole_turn_of_service(game, web, time):
    served = 0
    while game.row.running and served < 20:
        web.freeze(2)
        for _ in range(2):
            serve(time, 1, web)
            served += 1
    assert served == 10


def test_the_sweep_waits_for_a_silent_process_and_moves_no_version_meanwhile(game, web, time):
    other, version = Process(time), game.row.version
    serve(time, 9, web, other)
    web.freeze(4, other)
    assert game.row.version == version and game.row.due_at.timestamp() > time.now
    serve(time, 0.75, web, other)
    assert game.row.running and game.play.due == time.now + 0.25


def test_another_process_s_outage_and_another_table_s_delay_add_nothing(game, web, time):
    Process(time).freeze(5, web)
    web.renew(outages=[(game.table.pk + 1, time.now - 5, time.now)])
    serve(time, 5, web)
    assert game.play.hand.over


def test_an_action_that_was_read_in_time_holds_the_clock_of_its_table_alone(game, web, time):
    other = Game("Gita", "Hari", lease=web.lease, turn_seconds=10, time_bank_seconds=0).deal()
    time.passes(20)
    web.renew(unanswered=[(game.table.pk, time.now - 11), (other.table.pk, time.now - 9)])
    sweep()
    assert game.row.running and other.play.hand.over


@pytest.mark.parametrize("back", [False, True])
def test_a_socket_that_a_long_freeze_broke_earns_one_new_turn(game, web, time, back):
    serve(time, 2, web)
    web.freeze(7)
    game.disconnect(game.on_turn)
    time.passes(0.5)
    if back:
        game.connect(game.on_turn)
    else:
        serve(time, 0.5, web)
    assert has_fresh_turn(game, time)
    serve(time, 5, web)
    game.connect(game.on_turn)
    serve(time, 5, web)
    assert game.play.hand.over


def test_a_process_that_was_given_up_for_dead_still_holds_its_players_when_it_is_back(game, web, time):
    other = Process(time)
    web.freeze(11, other)
    game.act("pack")
    serve(time, 0.5, web, other)
    assert game.row.running


def test_a_deal_that_lacked_a_silent_process_s_players_is_tried_again(web, time):
    game = Game("Asha", "Ravi", lease=web.lease, pause_seconds=3)
    web.freeze(4)
    assert game.play is None
    for _ in range(4):
        serve(time, 1, web)
    assert game.row.running


def test_a_second_tab_on_a_sound_process_does_not_excuse_the_dead_one(game, time):
    other = Process(time)
    game.connect(game.on_turn, lease=other.lease)
    serve(time, 10, other)
    assert has_fresh_turn(game, time)


def test_the_turn_starts_again_as_soon_as_the_player_is_back(game, time):
    other = Process(time)
    serve(time, 7, other)
    game.connect(game.on_turn, lease=other.lease)
    assert has_fresh_turn(game, time)
    serve(time, 10, other)
    assert game.play.hand.over


def test_reconnecting_buys_no_time(game, web, time):
    serve(time, 7, web)
    game.disconnect(game.on_turn)
    game.connect(game.on_turn)
    serve(time, 3, web)
    assert game.play.hand.over


def test_a_crash_before_the_turn_is_forgotten_once_the_player_is_back(game, time):
    other = Process(time)
    serve(time, 2, other)
    game.connect(*game.players, lease=other.lease)
    serve(time, 2, other)
    game.act("bet", 10)
    serve(time, 10, other)
    assert game.play.hand.over


def test_nobody_is_packed_while_no_process_serves(game, time):
    game.disconnect(game.on_turn)
    for _ in range(3):
        serve(time, 10)
        assert game.row.running
    serve(time, 1, Process(time))
    assert game.play.due == time.now + 9


def test_a_day_long_outage_costs_neither_a_turn_nor_a_seat(game, web, time):
    waiting = Game("Gita", lease=web.lease)
    time.passes(86_400)
    restarted = Process(time)
    presence.forget_old_service()
    serve(time, 0.1, restarted)
    assert game.play.due == pytest.approx(time.now + 9.9, abs=0.001) and Lease.objects.count() == 1
    assert Seat.objects.filter(table=waiting.table).exists()


def test_overlapping_processes_count_as_unbroken_service(game, web, time):
    game.disconnect(game.on_turn)
    serve(time, 4, web)
    newer = Process(time)
    serve(time, 1, web, newer)
    presence.end_lease(web.lease)
    serve(time, 5, newer)
    assert game.play.hand.over


def test_a_fresh_turn_that_began_without_the_player_starts_again_once_when_they_are_back(game, time):
    other = Process(time)
    serve(time, 10, other)
    serve(time, 8, other)
    game.connect(game.on_turn, lease=other.lease)
    assert has_fresh_turn(game, time)
    serve(time, 8, other)
    game.connect(game.on_turn, lease=other.lease)
    serve(time, 2, other)
    assert game.play.hand.over


def test_a_turn_that_was_shown_late_gets_that_time_back(game, web, time):
    time.passes(3)
    web.renew(outages=[(game.table.pk, time.now - 3, time.now)])
    serve(time, 7, web)
    assert game.play.due == time.now + 3
