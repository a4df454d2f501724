"""One WebSocket, from its hello to its end."""

import asyncio
import json
import logging
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from nlk.review import advise, judge
from nlk.rules import BadSetup
from nlk.rules.errors import Translatable
from nlk.server import limits
from nlk.server import messages as say
from nlk.server.guest import Guest
from nlk.server.hall import Hall
from nlk.server.limits import Allowance
from nlk.server.refusals import Refused, Why
from nlk.server.requests import host_only, obey, view_to_hint
from nlk.server.room import Room
from nlk.server.storage import StorageError
from nlk.server.table import Table, hashed
from nlk.server.visible import Ack, Reacted

log = logging.getLogger(__name__)

HELLO_SECONDS = 10
_LAST_WORDS_SECONDS = 2
# These may pass, so the client should come back.
_PASSING = (Why.SERVER_FULL, Why.TOO_FAST, Why.TOO_MANY_DEVICES, Why.NOT_SAVED)


class Connection:
    """``misses`` is this address's allowance of wrong codes."""

    def __init__(self, socket: WebSocket, hall: Hall, misses: Allowance) -> None:
        self._socket, self._hall, self._misses = socket, hall, misses
        self._guest = Guest()
        self._room: Room | None = None
        self._messages = Allowance(*limits.MESSAGES)
        self._reactions, self._hints = Allowance(*limits.REACTIONS), Allowance(*limits.HINTS)

    async def serve(self, code: str) -> None:
        await self._socket.accept()
        writer = asyncio.create_task(self._write())
        # The reader is never cancelled: a change must not be cut off between saving and telling.
        self._hall.services.spawn(self._read(code))
        try:
            await self._guest.dismissed.wait()
            await asyncio.wait([writer], timeout=_LAST_WORDS_SECONDS)
        finally:
            writer.cancel()
            self._leave()  # The reader may wait for a long time on a client that has hung.

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while text := await self._guest.next_message():
                await self._socket.send_text(text)
            await self._socket.close()
        self._guest.dismiss()

    async def _read(self, code: str) -> None:
        guest = self._guest
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = say.read(say.INCOMING, await self._receive())
            if not isinstance(hello, say.Hello):
                raise Refused(Why.BAD_MESSAGE, reason="the first message must be hello")
            guest.key, room = hashed(hello.key), await self._find(code)
            self._room = room
            await room.enter(guest)
            while not guest.dismissed.is_set():
                await self._answer(room, await self._receive())
        except Refused as refusal:
            guest.refuse(refusal, final=refusal.code not in _PASSING)
        except StorageError:
            guest.refuse(Refused(Why.NOT_SAVED))
        except (WebSocketDisconnect, TimeoutError):
            pass
        except Exception:
            log.exception("A connection failed.")
        finally:
            self._leave()

    def _leave(self) -> None:
        self._guest.dismiss()
        if self._room:
            self._room.exit(self._guest)

    async def _receive(self) -> str | bytes:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect" or self._guest.dismissed.is_set():
            raise WebSocketDisconnect
        if not self._messages.take():
            raise Refused(Why.TOO_FAST)
        text: str | bytes = event.get("text") or event.get("bytes") or ""
        return text

    async def _find(self, code: str) -> Room:
        if self._misses.spent:
            raise Refused(Why.TOO_FAST)
        try:
            return await self._hall.room(code)
        except Refused as refusal:
            if refusal.code == Why.NO_TABLE:
                self._misses.take()
            raise

    async def _answer(self, room: Room, text: str | bytes) -> None:
        guest, number = self._guest, None
        try:
            request = say.read(say.INCOMING, text)
            number = request.id
            ack = Ack(type="ack", id=number or 0)
            if isinstance(request, say.Hint):
                await self._hint(room, request, ack)
            else:
                await self._carry_out(room, request)
        except Translatable as refusal:
            guest.refuse(refusal, number)
        except BadSetup as error:
            guest.refuse(Refused(Why.BAD_MESSAGE, reason=str(error)), number)
        except StorageError:
            guest.refuse(Refused(Why.NOT_SAVED), number)
        else:
            if number is not None:
                guest.send(ack)

    async def _carry_out(self, room: Room, request: say.Request) -> None:
        key = self._guest.key

        def change(table: Table) -> Table:
            timing = room.timing
            table = obey(table, key, request, overdue=timing.waited >= timing.grace)
            return room.attendance(table) if isinstance(request, say.Sit | say.Leave) else table

        match request:
            case say.Ping():
                pass
            case say.React():
                await self._react(room, request.reaction)
            case say.Delete():
                host_only(room.table, key)
                await room.delete()
            case _:
                await room.change(change)

    async def _hint(self, room: Room, request: say.Hint, ack: Ack) -> None:
        view = view_to_hint(room.table, self._guest.key, request)
        if not self._hints.take():
            raise Refused(Why.TOO_FAST)
        coach = self._hall.services.thinkers.coach
        if request.move is None:
            ack["advice"] = await coach(advise, view)
        else:
            ack["verdict"] = await coach(judge, view, request.move)

    async def _react(self, room: Room, reaction: say.Reaction) -> None:
        if not self._reactions.take():
            raise Refused(Why.TOO_FAST)
        member = room.table.holder_of(self._guest.key)
        news = Reacted(type="reaction", player=member.id if member else None, reaction=reaction)
        room.tell(news)
        await self._hall.services.storage.tell(room.table.code, json.dumps(news))
