"""One WebSocket, from its hello to its end."""

import asyncio
import logging
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from nlk.rules import BadSetup, IllegalMove
from nlk.server import limits
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.dispatcher import Dispatcher
from nlk.server.live.outbox import Outbox
from nlk.server.live.process import Process
from nlk.server.live.room import Room
from nlk.server.live.rooms import Rooms
from nlk.server.rejections import Rejection, refusal_for
from nlk.server.storage import Damaged, StorageError
from nlk.server.token_bucket import TokenBucket
from nlk.server.validation import INCOMING, Hello, read
from nlk.table.codes import hash_key, screen_key
from nlk.table.refusals import Refused, TableRefusal

log = logging.getLogger(__name__)

HELLO_SECONDS = 10
_FLUSH_SECONDS = 2
# These may pass, so the client should come back.
_TEMPORARY = (
    Rejection.SERVER_FULL,
    Rejection.TOO_FAST,
    Rejection.TOO_MANY_DEVICES,
    Rejection.NOT_SAVED,
)


class Connection:
    """Reads a client's commands and writes its outbox. ``misses`` limits its wrong table codes."""

    def __init__(
        self, socket: WebSocket, rooms: Rooms, coach: CoachQueue, misses: TokenBucket
    ) -> None:
        self._socket, self._rooms, self._coach, self._misses = socket, rooms, coach, misses
        self._outbox = Outbox()
        self._room: Room | None = None
        self._messages = TokenBucket(*limits.MESSAGES)

    async def serve(self, code: str, process: Process) -> None:
        await self._socket.accept()
        writer = asyncio.create_task(self._write())
        # The reader is never cancelled: a change must not be cut off between saving and telling.
        process.spawn(self._read(code))
        try:
            await self._outbox.wait_until_closed()
            await asyncio.wait([writer], timeout=_FLUSH_SECONDS)
        finally:
            writer.cancel()
            self._leave()  # The reader may wait for a long time on a client that has hung.

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while text := await self._outbox.next_message():
                await self._socket.send_text(text)
            await self._socket.close()
        self._outbox.close()

    async def _read(self, code: str) -> None:
        outbox = self._outbox
        try:
            hello = await self._hello()
            key = hash_key(hello.key)
            outbox.key, outbox.waits = screen_key(key) if hello.screen else key, hello.waits
            room = self._room = await self._rooms.find_for(outbox.key, code, self._misses)
            await room.enter(outbox)
            dispatcher = Dispatcher(room, outbox, self._coach)
            while not outbox.is_closed:
                await self._answer(dispatcher, await self._receive())
        except Refused as refusal:
            outbox.refuse(refusal, final=refusal.code not in _TEMPORARY)
        except StorageError as error:
            outbox.refuse(refusal_for(error), final=isinstance(error, Damaged))
        except (WebSocketDisconnect, TimeoutError):
            pass
        except Exception:
            log.exception("A connection failed.")
        finally:
            self._leave()

    def _leave(self) -> None:
        self._outbox.close()
        if self._room:
            self._room.exit(self._outbox)

    async def _receive(self) -> str | bytes:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect" or self._outbox.is_closed:
            raise WebSocketDisconnect
        if not self._messages.take():
            raise Refused(Rejection.TOO_FAST)
        text: str | bytes = event.get("text") or event.get("bytes") or ""
        return text

    async def _hello(self) -> Hello:
        async with asyncio.timeout(HELLO_SECONDS):
            first = read(INCOMING, await self._receive())
        if not isinstance(first, Hello):
            raise Refused(TableRefusal.BAD_MESSAGE, reason="the first message must be hello")
        return first

    async def _answer(self, dispatcher: Dispatcher, text: str | bytes) -> None:
        outbox, command_id = self._outbox, None
        try:
            command = read(INCOMING, text)
            command_id = command.id
            ack = await dispatcher.carry_out(command)
        except (Refused, IllegalMove, BadSetup) as refusal:
            outbox.refuse(refusal, command_id)
        except StorageError as error:
            outbox.refuse(refusal_for(error), command_id)
        else:
            if command_id is not None:
                outbox.send(ack)
