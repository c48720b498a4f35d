"""The table's socket: who may open it, and what each frame leads to."""

import asyncio
import logging
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import trans_real

from accounts.limits.sockets import Slot, free_slot, pace_of
from accounts.refusals import Refused, TooFast, Unavailable, database_away
from games.engine.game import Json
from games.live import actions, answers, frames, logins, notices
from games.live.admission import Knock, NotSignedIn
from games.live.chat import Line
from games.live.hub import RESTARTING, hub
from games.live.outbox import TRY_LATER, Outbox, write_in
from games.live.room import Room, Viewer
from games.models import Table
from games.tables.commit import Change
from games.tables.hand.moves import Request
from games.tables.hand.seeds import offer_seed, reveal_seed

log = logging.getLogger(__name__)
# More than this could not be let in before they gave up and came again.
MOST_AT_THE_DOOR = 3000


class TableConsumer(AsyncWebsocketConsumer):
    room: Room | None = None
    slot: Slot | None = None
    viewer: Viewer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The room holds the table's one subscription, so a socket listens to its client alone.
        # Channels' own loop would start a task, and visit its one database thread, for every message.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.receive(message.get("text"))
                    await asyncio.sleep(0)  # frames that came in one packet must not keep the loop
        finally:
            free_slot(self.slot)
            if self.room:
                await hub.rooms.leave(self.room, self.viewer)

    async def connect(self) -> None:
        request = logins.handshake(self.scope)
        language = translation.get_language_from_request(request)
        outbox = Outbox(self.base_send, write_in(self.scope))
        self.viewer = viewer = Viewer(outbox, language, _translator(language))
        translation.activate(language)
        if len(hub.lease.at_the_door) >= MOST_AT_THE_DOOR:
            await self.accept()
            viewer.outbox.close(TRY_LATER)
            return
        with hub.lease.at_the_door.one_more():
            await self._knock(Knock(request, self.scope["url_route"]["kwargs"]["code"], language))

    async def _knock(self, knock: Knock) -> None:
        viewer = self.viewer
        try:
            admitted = await hub.admissions(knock)
        except NotSignedIn:
            await self.close()
            return
        except Refused as refusal:
            await self.accept()
            viewer.turn_away(refusal)
            return
        except DatabaseError:
            await self.accept()
            viewer.outbox.close(TRY_LATER)
            return
        self.slot, self.pace = admitted.slot, pace_of(admitted.slot)
        await self.accept()
        viewer.login = admitted.login
        if admitted.login and not admitted.is_screen:
            viewer.player = admitted.login.player
        await self._enter(admitted.table, admitted.chat)

    async def _enter(self, table: Table, lines: list[Json]) -> None:
        viewer = self.viewer
        try:
            self.room = room = await hub.rooms.join(table, viewer)
        except DatabaseError:
            viewer.outbox.close(TRY_LATER)
            return
        if lines and not room.snapshot.shuts_out(viewer.player):
            viewer.outbox.put(frames.encode({"type": "chat", "lines": lines}))
        if viewer.player is None or viewer.player in room.present:  # else their arrival is news to all
            viewer.outbox.put(room.presence())
        if not hub.open:
            viewer.outbox.close(RESTARTING)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (room := self.room) is None or self.viewer.outbox.closed or not hub.open:
            return
        try:
            self.pace.count(room.snapshot.id, room.snapshot.version)
            await self._handle(room, frames.read(text_data), text_data)
        except Exception as error:
            self._refuse(room, text_data, error)
            if isinstance(error, TooFast):
                await asyncio.sleep(self.pace.pause_after_refusal())

    def _refuse(self, room: Room, text: str | None, error: Exception) -> None:
        if isinstance(error, DatabaseError):
            error = database_away()
        elif not isinstance(error, Refused):
            log.error("A frame failed at table %s", room.snapshot.id, exc_info=error)
            error = Unavailable("fault", _("The site failed to do this."))
        self.viewer.outbox.put(frames.error(frames.id_in(text), error))

    async def _hint(self, room: Room, frame: frames.Hint, text: str | None) -> None:
        try:
            hint = await hub.hints.answer(room.snapshot, self.viewer.player, frame.advice)
            self.viewer.outbox.put(frames.encode(hint))
        except Exception as error:
            self._refuse(room, text, error)

    async def _handle(self, room: Room, frame: frames.Frame, text: str | None) -> None:
        outbox, player, table = self.viewer.outbox, self.viewer.player, room.snapshot.id
        language = self.viewer.language
        match frame:
            case frames.Act() if player:
                chosen = frame.action.type, frame.action.amount, frame.details
                await actions.act(
                    room, Request(table, player, frame.id, frame.hand, frame.turn, *chosen, language)
                )
                return outbox.put(frames.ok(frame.id))
            case frames.Ping():
                return outbox.put(room.heartbeat())
            case frames.Log():
                return outbox.put(frames.encode(answers.log(room.snapshot, player)))
            case frames.Proof():
                return outbox.put(frames.encode(answers.proof(room.snapshot, player)))
            case frames.Hint():
                # Not waited for, or the player's next action would stand in line with the hints.
                return hub.background.once(partial(self._hint, room, frame, text))
            case frames.Notices() if player:
                return await notices.answer(self.viewer, player, frame.read)
            case frames.SeedHash() if player:
                await _change(Change(table, partial(offer_seed, player, frame.hash), language))
            case frames.Reveal() if player:
                reveal = partial(reveal_seed, player, frame.commitment, frame.seed)
                await _change(Change(table, reveal, language))
            case frames.Chat() if player:
                with hub.lease.answering(table):
                    await hub.chat.when_free(Line(table, player, frame.kind, frame.text, language))
            case _:
                raise Refused("screen", _("A shared screen can only watch."))
        outbox.put(frames.ok(frames.id_in(text)))


@cache
def _translator(language: str) -> Callable[[str], str]:
    """Every turn's view has the same few texts, and Django looks for each through all its catalogs."""
    return lru_cache(1024)(trans_real.translation(language).gettext)


async def _change(change: Change) -> None:
    # The player's action may be waiting behind this frame, unread.
    with hub.lease.answering(change.table_id):
        await hub.changes.when_free(change)
