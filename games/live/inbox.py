"""A hosted process's one subscription to the channel layer.

Pub/sub delivers at most once and says nothing of a lost connection. So the inbox proves itself
with an echo on every beat of the lease, and after any fault it is built again from nothing.
All web processes hear each other's echoes, and one that hears only its own need publish nothing.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Any

from channels.layers import channel_layers, get_channel_layer

from accounts.broadcast import Publisher

log = logging.getLogger(__name__)
ANSWER_SECONDS = 1
ECHOES = "echoes"
ALONE_AFTER = 20  # of its own echoes in a row


class Inbox:
    def __init__(self, publisher: Publisher, deliver: Callable[[dict[str, Any]], None]) -> None:
        self.publisher = publisher
        self.deliver = deliver
        self.groups: set[str] = set()
        self.own_echoes = 0
        self.layer: Any = None
        self.channel = ""
        self.reader: asyncio.Task[None] | None = None
        self.echoed = asyncio.Event()
        self.sound = False

    async def subscribe(self, group: str) -> None:
        self.groups.add(group)
        await self._change("group_add", group)

    async def unsubscribe(self, group: str) -> None:
        self.groups.discard(group)
        await self._change("group_discard", group)

    async def _change(self, method: str, group: str) -> None:
        if self.sound:
            try:
                await getattr(self.layer, method)(group, self.channel)
            except Exception:
                self.sound = False

    async def prove(self) -> bool:
        """Raises unless a message gets from this process to itself. False if some may have been lost."""
        was_sound = self.sound
        try:
            if not was_sound:
                await self._rebuild()
            self.echoed.clear()
            sender = get_channel_layer()
            assert sender is not None
            async with asyncio.timeout(ANSWER_SECONDS) as limit:
                while not self.echoed.is_set():
                    await sender.group_send(ECHOES, {"type": "echo", "from": self.channel})
                    # On Python 3.11 a send may swallow the cancellation, and the limit strikes only once.
                    if limit.expired():
                        raise TimeoutError
                    # A first echo may overtake the subscription, which travels on another connection.
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(self.echoed.wait(), None if was_sound else 0.1)
        except Exception:
            self.sound = False
            raise
        return was_sound

    async def _rebuild(self) -> None:
        await self.close()
        self.layer = channel_layers.make_backend("default")
        self.channel = await self.layer.new_channel()
        self.reader = asyncio.create_task(self._read(self.layer, self.channel))
        self.sound = True
        # The echoes last: Redis keeps the order, so an echo proves all the others too.
        for group in [*self.groups, ECHOES]:
            await self.layer.group_add(group, self.channel)

    async def _read(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            try:
                if message["type"] == "echo":
                    self._hear_echo(message["from"] == channel)
                else:
                    self.deliver(message)
            except Exception:
                log.exception("A message from another process could not be handled")

    def _hear_echo(self, own: bool) -> None:
        # A new process echoes before it takes a socket, so it is known before it has anything to hear.
        self.own_echoes = self.own_echoes + 1 if own else 0
        self.publisher.has_company = self.own_echoes < ALONE_AFTER
        if own:
            self.echoed.set()

    async def close(self) -> None:
        self.sound, self.own_echoes, self.publisher.has_company = False, 0, True
        if self.reader:
            self.reader.cancel()
            await asyncio.gather(self.reader, return_exceptions=True)
        if self.layer:
            with contextlib.suppress(Exception):
                await self.layer.flush()
            # Each layer wraps the loop's `close` to flush itself, and in an outage those would pile up.
            vars(asyncio.get_running_loop()).pop("close", None)
        self.layer = self.reader = None
