"""The clients of ``benchmarks.load``: tables of six, each of which makes a move a second."""

import asyncio
import json
import random
import time
from contextlib import suppress
from itertools import cycle
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

SEATS = 6
# About the size of a state, for the bare server to pass on.
_PADDING = "x" * 700


def key_of(code: str, seat: int) -> str:
    return f"{code}-{seat}".ljust(22, "x")


class Party:
    """Its seats take the ``ports`` in turn. With ``bare``, it talks to the fan-out server."""

    def __init__(self, ports: list[int], code: str, bare: bool) -> None:
        self._urls = [f"ws://127.0.0.1:{port}/api/tables/{code}/socket" for port in ports]
        self._code, self._bare = code, bare
        self._lines: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._scenes: list[Any] = [None] * SEATS
        self._deal, self._wanted, self._missing = 0, -1, 0
        self._all_saw_it, self._seen_at = asyncio.Event(), 0.0

    async def arrive(self) -> None:
        for seat, url in zip(range(SEATS), cycle(self._urls)):
            line = await connect(url, proxy=None, ping_interval=None, open_timeout=60)
            if not self._bare:
                await line.send(json.dumps({"type": "hello", "key": key_of(self._code, seat)}))
            self._lines.append(line)
            self._readers.append(asyncio.create_task(self._read(seat, line)))

    def leave(self) -> None:
        for line in self._lines:
            line.transport.abort()

    async def play(self, until: float, delays: list[float]) -> None:
        """Notes the time from each move to the last screen."""
        due = time.monotonic() + random.random()
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            due = max(due + 1, time.monotonic())
            scene = self._scenes[0]
            if not self._bare and (not scene or scene["result"]):
                await self._lines[0].send(
                    json.dumps({"type": "start", "deal": self._deal + bool(scene)})
                )
                continue
            self._wanted, self._missing = (scene["step"] if scene else 0) + 1, SEATS
            self._all_saw_it.clear()
            seat, request = self._next_move()
            start = time.perf_counter()
            await self._lines[seat].send(json.dumps(request))
            async with asyncio.timeout(60):
                await self._all_saw_it.wait()
            delays.append(self._seen_at - start)

    def _next_move(self) -> tuple[int, dict[str, Any]]:
        if self._bare:
            return 0, {
                "type": "state",
                "table": None,
                "scene": {"step": self._wanted},
                "more": _PADDING,
            }
        seat = self._scenes[0]["turn"]
        move = {
            "deal": self._deal,
            "step": self._wanted - 1,
            "move": self._scenes[seat]["legal"][0],
        }
        return seat, {"type": "move", "id": 1, **move}

    async def _read(self, seat: int, line: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            async for text in line:
                message = json.loads(text)
                if message["type"] != "state":
                    continue
                if message["table"]:
                    self._deal = message["table"]["deal"]["number"]
                before, scene = self._scenes[seat], message["scene"]
                self._scenes[seat] = scene
                if scene and scene["step"] == self._wanted != (before and before["step"]):
                    self._missing -= 1
                    if not self._missing:
                        self._seen_at = time.perf_counter()
                        self._all_saw_it.set()
