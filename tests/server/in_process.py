"""The server's live parts in the test's own process, with sockets whose reading a test controls."""

import asyncio
import json
from contextlib import asynccontextmanager

from nlk import engine
from nlk.server.live.connection import Connection
from nlk.server.services import Services
from nlk.server.storage.opening import open_database
from nlk.server.storage.sql import SqlStorage
from nlk.server.token_bucket import TokenBucket
from nlk.table import dealing
from nlk.table.codes import hash_key
from nlk.table.settings import Settings

HOST = "host".ljust(22, "x")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.002)


@asynccontextmanager
async def running(folder):
    engine.start(wait=True)
    services = Services(SqlStorage(open_database(folder)))
    try:
        async with asyncio.timeout(300):
            yield services
    finally:
        await services.stop()


async def table_at(services, view, seat=0, **settings):
    """The code of a table at which the host has this seat among bots."""
    table = dealing.open_table(Settings(**settings), {hash_key(HOST): "A"}, (view.position, seat))
    return await services.rooms.add(table)


class Socket:
    """Both ends of a WebSocket. While ``is_reading`` is clear, the server's sends wait."""

    def __init__(self):
        self.heard, self.closed_with = [], None
        self.is_reading, self._sent = asyncio.Event(), asyncio.Queue()
        self.is_reading.set()

    @classmethod
    async def join(cls, services, code, key=HOST):
        socket = cls()
        connection = Connection(socket, services.rooms, services.coach, TokenBucket(9, 1))
        services.process.spawn(connection.serve(code, services.process))
        socket.say("hello", key=key)
        await until(lambda: socket.heard)
        return socket

    def say(self, kind, **fields):
        self._sent.put_nowait(json.dumps({"type": kind, **fields}))

    @property
    def answers(self):
        return {message["id"]: message for message in self.heard if message.get("id") is not None}

    @property
    def unread_by_server(self):
        return self._sent.qsize()

    async def accept(self):
        pass

    async def receive(self):
        return {"type": "websocket.receive", "text": await self._sent.get()}

    async def send_text(self, text):
        await self.is_reading.wait()
        self.heard.append(json.loads(text))

    async def close(self, code, reason):
        self.closed_with = code, reason
