"""Hints cost far more than any other frame, so they are worked out off the loop, for players in turn."""

import asyncio
from collections import Counter, defaultdict
from time import thread_time

from django.utils.translation import gettext as _

from accounts.refusals import TooFast, Unavailable
from games.engine.game import Json
from games.live import answers, database
from games.tables.state.snapshot import Snapshot

MOST_OF_ONE_PLAYER = 5
MOST_PLAYERS = 100
# The thread shares Python's lock with the loop, so it rests this many times as long as it has worked.
REST = 4


class Hints:
    def __init__(self) -> None:
        self.asked: Counter[int | None] = Counter()
        self.own_turns: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.turn = asyncio.Lock()
        self.rested_at = 0.0

    async def answer(self, snapshot: Snapshot, player: int | None, even_blind: bool = False) -> Json:
        if self.asked[player] >= MOST_OF_ONE_PLAYER:
            raise TooFast("too_fast", _("You are sending too fast."))
        if player not in self.asked and len(self.asked) >= MOST_PLAYERS:
            raise Unavailable("busy", _("Too many players are asking for hints. Try again in a moment."))
        self.asked[player] += 1
        try:
            # Locks are handed on in order, and a player stands in the common line only once.
            async with self.own_turns[player], self.turn:
                loop = asyncio.get_running_loop()
                await asyncio.sleep(self.rested_at - loop.time())
                hint, seconds = await database.hints(_timed, snapshot, player, even_blind)
                self.rested_at = loop.time() + REST * seconds
                return hint
        finally:
            self.asked[player] -= 1
            if not self.asked[player]:
                del self.asked[player], self.own_turns[player]


def _timed(snapshot: Snapshot, player: int | None, even_blind: bool) -> tuple[Json, float]:
    began = thread_time()
    return answers.hint(snapshot, player, even_blind), thread_time() - began
