"""A browser's tabs, each with a real host, on a database in memory."""

import asyncio
import json

from nlk import engine
from nlk.device.host import Host


class Problem(Exception):
    @property
    def code(self):
        return self.args[0]["code"]


class Database:
    """Does what web/device/database.js does. Writes meet its ``failure``, if it has one."""

    def __init__(self, shelves=None):
        self.shelves = shelves or {"tables": {}, "deals": {}, "records": {}, "reviews": {}}
        self.failure = None
        self.on_change = lambda: None

    async def __call__(self, request):
        operation, *arguments = json.loads(request)
        await asyncio.sleep(0)
        if self.failure and operation != "get":
            return json.dumps({"failure": self.failure})
        return json.dumps({"value": getattr(self, operation)(*arguments)})

    def get(self, shelf, name):
        return self.shelves[shelf].get(name)

    def put(self, shelf, row):
        self.shelves[shelf][row["id"]] = row

    def swapTable(self, row, version, deals):
        if (self.get("tables", row["id"]) or {}).get("version") != version:
            return False
        self.put("tables", row)
        for deal in deals:
            self.put("records", {"id": deal["id"], "format": 1, "record": deal.pop("record")})
            self.put("deals", deal)
        self.on_change()
        return True

    def deleteTable(self, code):
        del self.shelves["tables"][code]


class Tab:
    """Keeps what its page would: the ``news``, the latest ``state``, and the ``table`` in it."""

    def __init__(self, database):
        self.database, self.news, self.state, self.table = database, [], None, None
        self.host = Host(database, self._receive, self._load_engine)
        self.engine_loads, self.engine_works = 0, True
        self._answers, self._heard = [], asyncio.Event()

    async def ask(self, method, *arguments):
        self._answers.append(future := asyncio.get_running_loop().create_future())
        request = {"id": len(self._answers) - 1, "method": method, "args": arguments}
        self.host.receive(json.dumps(request))
        answer = await future
        assert "bug" not in answer, answer["bug"]
        if "problem" in answer:
            raise Problem(answer["problem"])
        return answer["result"]

    async def refusal(self, method, *arguments):
        try:
            await self.ask(method, *arguments)
        except Problem as problem:
            return problem.code
        return None

    async def open(self, *others, play_on=None, **settings):
        """Make a table for Anna and these others, and join it."""
        settings = {"level": "beginner", "pace": "instant", **settings}
        wanted = {"name": "Anna", "others": others, "settings": settings, "start": True}
        code = await self.ask("createTable", wanted | {"play_on": play_on})
        await self.ask("joinTable", code)
        if not play_on and self.table["deal"]["cutter"] == self.table["seat"]:
            await self.ask("send", self.here("cut", cards=3))
        await self.until(lambda: self.scene)
        return code

    @property
    def scene(self):
        return self.state["scene"]

    @property
    def is_active(self):
        return self.scene["turn"] == self.table["seat"] and not self.scene["result"]

    def here(self, kind, **fields):
        deal, step = self.table["deal"], self.scene["step"] if self.scene else 0
        return {"type": kind, "deal": deal["number"], "step": step, "undos": deal["undos"]} | fields

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                self._heard.clear()
                await self._heard.wait()

    async def move(self):
        """Wait for a turn, and make the first move that is offered. False if the deal ends."""
        await self.until(lambda: self.is_active or self.scene["result"])
        if self.is_active:
            await self.ask("send", self.here("move", move=self.scene["legal"][0]))
        return not self.scene["result"]

    async def finish(self):
        while await self.move():
            pass

    def close(self):
        for task in self.host._tasks:
            task.cancel()

    async def _load_engine(self):
        self.engine_loads += 1
        if self.engine_works:
            engine.start(wait=True)
        return self.engine_works

    def _receive(self, text):
        message = json.loads(text)
        if "news" not in message:
            return self._answers[message["id"]].set_result(message)
        self.news.append(news := message["news"])
        if news["type"] == "state":
            self.state, self.table = news, news["table"] or self.table
            stored = self.database.get("tables", self.table["code"])
            assert stored["version"] >= news["version"], "it was shown before it was stored"
        return self._heard.set()
