"""Whose sockets this process holds, and the record of that in the database."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

from django.db import Error as DatabaseError

from accounts.refusals import Unavailable
from games.live import database
from games.live.background import Background
from games.live.lease import HITCH_SECONDS, ProcessLease
from games.models import clock
from games.models.service import Place
from games.models.state import Play
from games.tables.clock import presence
from games.tables.commit import Change
from games.tables.state.snapshot import Snapshot

AGAIN_SECONDS = 0.2
CROWD_AT_THE_DOOR = 20


class Presences:
    def __init__(self, lease: ProcessLease, commit: Callable[[Change], Awaitable[object]]) -> None:
        self.lease, self.commit = lease, commit
        self.sockets: Counter[Place] = Counter()
        self.unrecorded: set[Place] = set()
        self.news = asyncio.Event()
        self.welcomes = Background()
        self.lease_starts = 0

    def count_socket(self, place: Place, change: int) -> None:
        self.sockets[place] += change
        if not self.sockets[place]:
            del self.sockets[place]
        self.unrecorded.add(place)
        self.news.set()

    def check_delivery(self, before: Snapshot, after: Snapshot) -> None:
        """A room has just shown `after`. A process may have stalled between timing a turn and telling."""
        play, now = after.play, clock.now()
        if (
            play
            and now - play.turn_started > HITCH_SECONDS
            and _starts_a_clock(before.play, play)
            and any((after.id, player) in self.sockets for player in play.waits_for)
        ):
            self.lease.note_delay(after.id, play.turn_started, now)

    async def check_lease(self) -> None:
        """A lease that had been forgotten took its presences with it."""
        if self.lease_starts != self.lease.starts:
            self.lease_starts = self.lease.starts
            self.unrecorded.update(self.sockets)
            self.news.set()

    async def record(self) -> None:
        await self.news.wait()
        self.news.clear()
        # Nothing is written before the outage is, lest a player who was cut off seem to have left.
        if not (self.lease.serving and await self._write()):
            self.news.set()
            await asyncio.sleep(AGAIN_SECONDS)
        elif len(self.lease.at_the_door) > CROWD_AT_THE_DOOR:
            await asyncio.sleep(0.5)  # so that a crowd is recorded in a few large batches

    async def _write(self) -> bool:
        """False if some are left for later."""
        places, self.unrecorded = self.unrecorded, set()
        joined = {place for place in places if place in self.sockets}
        try:
            held = await database.writes(presence.record_places, self.lease.id, joined, places - joined)
        except DatabaseError:
            self.unrecorded |= places
            return False
        self.unrecorded.update(place for place in places if place[0] in held)
        tables = defaultdict(set)
        for table, player in joined:
            if table not in held:
                tables[table].add(player)
        for table, players in tables.items():
            # Not waited for, since one table that is locked would keep every later socket unrecorded.
            self.welcomes.once(partial(self._welcome, table, players))
        return not held

    async def _welcome(self, table: int, players: set[int]) -> None:
        try:
            with self.lease.frames.one_more(table):
                await self.commit(Change(table, partial(presence.welcome, players)))
        except (DatabaseError, Unavailable):
            await asyncio.sleep(AGAIN_SECONDS)
            self.unrecorded.update((table, player) for player in players)
            self.news.set()


def _starts_a_clock(before: Play | None, after: Play) -> bool:
    """A look at one's cards moves only the turn's number, and time that is given back only its start."""
    if before is None or before.id != after.id:
        return True
    return before.hand.turn != after.hand.turn and before.turn_started != after.turn_started
