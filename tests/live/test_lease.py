"""What a web process says of its own time. The clock is moved by hand."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from games.live import actions, database
from games.live.hub import hub
from games.live.lease import ProcessLease
from games.live.presences import Presences
from games.models.service import LEASE_SECONDS
from games.tables.state.snapshot import load_snapshot
from tests.plays import Game, Time, act


class Process:
    """It keeps what the lease would write."""

    def __init__(self, monkeypatch):
        self.time, self.lease, self.written = Time(monkeypatch), ProcessLease(), []
        self.start = self.lease.served_until = self.time.now
        self.database_is_up = self.remembered = True
        monkeypatch.setattr(database, "leases", self._write)

    async def _write(self, work, lease, renewal=None):
        if not self.database_is_up:
            raise OperationalError
        if renewal is None:
            return self.time.now
        self.written.append(renewal)
        return self.remembered

    def beats(self, count=1, after=0.25):
        for _ in range(count):
            self.time.passes(after)
            with suppress(OperationalError):
                asyncio.run(self.lease.renew(self.time.now))

    @property
    def outages(self):
        rows = (row for renewal in self.written for row in renewal.outages)
        return [(table, began - self.start, ended - self.start) for table, began, ended in rows]


@pytest.fixture
def web(monkeypatch):
    return Process(monkeypatch)


def test_a_freeze_is_one_row_however_many_tables_it_delayed(web):
    web.beats(4)
    for table in range(1000):
        web.lease.note_delay(table, web.time.now, web.time.now + 2)
    web.beats(after=2)
    web.beats(4)
    assert web.outages == [(None, 1, 3)]
    assert web.lease.lost_since(web.start + 2) == 1


def test_time_without_the_database_is_one_row_once_it_is_back(web):
    web.database_is_up = False
    web.beats(20)
    assert not web.lease.serving
    web.database_is_up = True
    web.beats(3)
    assert web.lease.serving and web.outages == [(None, 0, 5.25)]


def test_one_slow_action_is_its_own_table_s_trouble(web):
    with web.lease.answering(7):
        web.beats(40)
        assert web.lease.serving and web.written[-1].unanswered == [(7, web.start)]
    web.beats(2)
    assert web.outages == [(7, 0, 10)] and not web.written[-1].unanswered


def test_an_action_that_the_site_failed_leaves_time_to_send_it_again(web):
    with suppress(OperationalError), web.lease.answering(7):
        raise OperationalError
    web.beats()
    assert web.outages == [(7, 0, 2)]


def test_a_socket_that_is_kept_at_the_door_is_a_jam(web):
    with web.lease.at_the_door.one_more():
        web.beats(2, after=LEASE_SECONDS / 2)
        web.beats()
    web.beats()
    assert [renewal.jammed for renewal in web.written] == [False, False, True, False]


def test_a_lease_that_was_forgotten_starts_again(web):
    web.remembered = False
    web.beats(after=3600)
    assert web.lease.serving and web.lease.starts == 1


def test_a_freeze_takes_nothing_from_the_time_bank_of_a_player_who_then_acts(web, db, monkeypatch):
    game = Game("Asha", "Ravi", turn_seconds=10, time_bank_seconds=30).deal()
    monkeypatch.setattr(hub, "lease", web.lease, raising=False)
    web.beats(32)
    web.beats(after=5)
    web.beats(12)
    move = actions._judged(SimpleNamespace(snapshot=load_snapshot(game.table.pk)), game.request("bet", 10))
    assert sorted(move.play.banks) == [29, 30]


def test_a_turn_that_is_told_late_is_a_delay_but_a_late_look_at_ones_cards_is_none(web, db):
    game, presences = Game("Asha", "Ravi").deal(), Presences(web.lease, None)
    for player in game.players:
        presences.count_socket((game.table.pk, player.pk), 1)

    def tell(*action, late):
        before = load_snapshot(game.table.pk)
        act(game.request(*action))
        web.beats(4 * late)
        presences.check_delivery(before, load_snapshot(game.table.pk))
        web.beats()

    web.beats(20)
    tell("see", late=0)
    assert web.outages == []
    tell("bet", 20, late=2)
    assert web.outages == [(game.table.pk, 5.25, 7.25)]
