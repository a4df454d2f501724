"""Clients on a bad network: it drops, delays and repeats what they send, and cuts their line."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

_RESEND = 0.4


@dataclass
class Ledger:
    """What the clients were promised: each acknowledged move, by its table, deal and step."""

    moves: dict = field(default_factory=dict)
    contradictions: list = field(default_factory=list)
    refusals: Counter = field(default_factory=Counter)
    network_faults: Counter = field(default_factory=Counter)
    stormy: bool = True


class Player:
    def __init__(self, servers, code, key, ledger, rng):
        self.code, self.table, self.scene, self.version = code, None, None, -1
        self._servers, self._key, self._ledger, self._rng = servers, key, ledger, rng
        self._ids, self._sent, self._wish, self._later = count(1), {}, None, set()
        self._is_playing, self.is_answered = True, False

    @property
    def place(self):
        deal = self.table and self.table["deal"]
        return deal["number"] if deal else 0, self.scene["step"] if self.scene else 0

    @property
    def table_waits(self):
        """For a person, so that nothing more happens unless one acts."""
        scene = self.scene
        return scene and (scene["result"] or not self.table["deal"]["seats"][scene["turn"]]["bot"])

    async def fall_silent(self):
        """Stop playing. A ping follows all that was sent, and its answer sets ``is_answered``."""
        self._is_playing, self._wish = False, None
        await asyncio.gather(*self._later)
        self._wish = {"type": "ping"}

    async def run(self):
        while True:
            url = self._rng.choice(self._servers).socket_url(self.code)
            with suppress(OSError, WebSocketException, TimeoutError):
                async with connect(url, proxy=None, close_timeout=0.1) as line:
                    await line.send(json.dumps({"type": "hello", "key": self._key}))
                    await self._play(line)
            await asyncio.sleep(0.15)

    async def _play(self, line):
        while True:
            try:
                message = json.loads(await asyncio.wait_for(line.recv(), _RESEND))
            except TimeoutError:
                self._wish and self._send(line, self._wish)
                continue
            if self._happens("cut", 0.003):
                return line.transport.abort()
            if message["type"] == "state":
                self.table, self.scene = message["table"] or self.table, message["scene"]
                self.version = message["version"]
                if (wish := self._next_wish()) is not self._wish:
                    self._wish = wish
                    wish and self._send(line, wish)
            elif message["type"] == "ack":
                self._note(self._sent.pop(message["id"], {}))
            elif message["type"] == "refused":
                self._ledger.refusals[message["code"]] += 1

    def _next_wish(self):
        (deal, step), scene, wish = self.place, self.scene, self._wish or {}
        if not self._is_playing:
            return self._wish
        if scene and scene["result"]:
            return (
                self._wish if wish.get("type") == "start" else {"type": "start", "deal": deal + 1}
            )
        if not scene or scene["turn"] != self.table["seat"]:
            return None
        if (wish.get("deal"), wish.get("step")) == (deal, step):
            return self._wish
        legal = scene["legal"]
        move = legal[0] if self._rng.random() < 0.9 else self._rng.choice(legal)
        return {"type": "move", "deal": deal, "step": step, "move": move}

    def _note(self, request):
        self.is_answered |= request.get("type") == "ping"
        if request.get("type") == "move":
            place = self.code, request["deal"], request["step"]
            if self._ledger.moves.setdefault(place, request["move"]) != request["move"]:
                self._ledger.contradictions.append(place)

    def _send(self, line, request):
        async def deliver(text, delay):
            await asyncio.sleep(delay)
            with suppress(WebSocketException):
                await line.send(text)

        self._sent[number := next(self._ids)] = request
        copies = (
            0 if self._happens("dropped", 0.04) else 2 if self._happens("repeated", 0.08) else 1
        )
        for _ in range(copies):
            delay = self._rng.random() if self._happens("delayed", 0.05) else 0.04
            task = asyncio.create_task(deliver(json.dumps(request | {"id": number}), delay))
            self._later.add(task)
            task.add_done_callback(self._later.discard)

    def _happens(self, fault, chance):
        happens = self._ledger.stormy and self._rng.random() < chance
        self._ledger.network_faults[fault] += happens
        return happens
