"""One WebSocket, from its hello to its end."""

import asyncio
import logging
from contextlib import suppress

from starlette import status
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
from nlk.table import commands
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
# These only ask the coach, so later commands need not wait for their answers.
_QUESTIONS = commands.Hint | commands.Prove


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
        process.spawn(self._read(code, process))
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
            reason = self._outbox.closed_for
            code = status.WS_1013_TRY_AGAIN_LATER if reason else status.WS_1000_NORMAL_CLOSURE
            await self._socket.close(code, reason)
        self._outbox.close()

    async def _read(self, code: str, process: Process) -> None:
        outbox = self._outbox
        try:
            hello = await self._hello()
            key = hash_key(hello.key)
            outbox.key, outbox.waits = screen_key(key) if hello.screen else key, hello.waits
            room = self._room = await self._rooms.find_for(outbox.key, code, self._misses)
            await room.enter(outbox)
            dispatcher = Dispatcher(room, outbox, self._coach)
            while not outbox.is_closed:
                command = await self._next_command()
                if isinstance(command, _QUESTIONS):
                    process.spawn(self._answer(dispatcher, command))
                elif command:
                    await self._answer(dispatcher, command)
                # In a burst nothing else pauses. The writers need their turn, and a question has
                # to see the table before the next command changes it.
                await asyncio.sleep(0)
        except Refused as refusal:
            if refusal.code in _TEMPORARY:
                outbox.send_away(refusal)
            else:
                outbox.refuse(refusal, final=True)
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
        text: str | bytes = event.get("text") or event.get("bytes") or ""
        return text

    async def _hello(self) -> Hello:
        async with asyncio.timeout(HELLO_SECONDS):
            first = read(INCOMING, await self._receive())
        if not isinstance(first, Hello):
            raise Refused(TableRefusal.BAD_MESSAGE, reason="the first message must be hello")
        return first

    async def _next_command(self) -> commands.Command | None:
        """``None`` for a message that cannot be read, which has been refused."""
        await self._outbox.wait_for_space()  # So a client's own answers never overflow its outbox.
        text = await self._receive()
        if not self._messages.take():
            raise Refused(Rejection.TOO_FAST)
        try:
            return read(INCOMING, text)
        except Refused as refusal:
            self._outbox.refuse(refusal)
            return None

    async def _answer(self, dispatcher: Dispatcher, command: commands.Command) -> None:
        outbox = self._outbox
        try:
            ack = await dispatcher.carry_out(command)
        except (Refused, IllegalMove, BadSetup) as refusal:
            outbox.refuse(refusal, command.id)
        except StorageError as error:
            outbox.refuse(refusal_for(error), command.id)
        except Exception:
            log.exception("A command failed.")
            outbox.close()
        else:
            if command.id is not None:
                outbox.send(ack)
