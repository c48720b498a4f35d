"""Database work in batches: what arrives while one batch is being done makes up the next.

A query costs far more than a row, and a commit more still. The queues are bounded, because a socket
waits for each answer.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, Protocol, TypeVar

from django.db import InterfaceError, OperationalError, connection

from games.live.database import Threads

log = logging.getLogger(__name__)
MOST_IN_A_BATCH = 100


class AtTable(Protocol):
    @property
    def table_id(self) -> int: ...


T = TypeVar("T")
R = TypeVar("R")
Write = TypeVar("Write", bound=AtTable)


class Batches(Generic[T, R]):
    """`work` gives an answer or an error for each item. If it raises, it must have changed nothing."""

    def __init__(self, threads: Threads, work: Callable[[Sequence[T]], Sequence[R | Exception]]) -> None:
        self.threads = threads
        self.work = work
        self.waiting: list[tuple[T, asyncio.Future[R]]] = []
        self.worker: asyncio.Task[None] | None = None

    def __call__(self, item: T) -> asyncio.Future[R]:
        outcome: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self.waiting.append((item, outcome))
        if self.worker is None or self.worker.done():
            self.worker = asyncio.create_task(self._work_through())
        return outcome

    async def _work_through(self) -> None:
        while self.waiting:
            batch, self.waiting = self.waiting[:MOST_IN_A_BATCH], self.waiting[MOST_IN_A_BATCH:]
            try:
                answers = await self.threads(self._isolating, [item for item, _ in batch])
            except Exception as error:
                answers = [error] * len(batch)
            for (_, outcome), answer in zip(batch, answers, strict=True):
                if outcome.cancelled():
                    continue
                if isinstance(answer, Exception):
                    outcome.set_exception(answer)
                else:
                    outcome.set_result(answer)

    def _isolating(self, items: Sequence[T]) -> Sequence[R | Exception]:
        """One table's bad row must not fail the others that happen to share its batch."""
        try:
            return self.work(items)
        except (OperationalError, InterfaceError):
            raise
        except Exception as error:
            if len(items) == 1:
                return [error]
        middle = len(items) // 2
        return [*self._isolating(items[:middle]), *self._isolating(items[middle:])]


def group_commit(threads: Threads, write: Callable[[Sequence[Write]], set[int]]) -> Batches[Write, bool]:
    """`write` says at which tables it succeeded. The others must try again under their table's lock."""
    return Batches(threads, partial(_commit, write))


def _commit(write: Callable[[Sequence[Write]], set[int]], items: Sequence[Write]) -> list[bool]:
    try:
        stored = write(items)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # One by one, only the table that is at fault fails.
        log.exception("A batch of writes failed")
        connection.close()
        stored = set()
    return [item.table_id in stored for item in items]
