"""What the worker does with each message from its page: all that a server's routes would.

A request is the JSON of ``{"id", "method", "args"}``. Its answer has the same ``id``, and a
``result``, a ``problem`` or, for a fault of ours, a ``bug``. A table's messages go out as ``news``.
"""

import asyncio
import json
import random
import time
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from typing import Any

from nlk.api import practice
from nlk.api.deals import Uploaded, read_upload, start_of_play_on
from nlk.api.problems import problem_of
from nlk.device import plain
from nlk.device.judging import Judging
from nlk.device.names import deal_name, new_table_code
from nlk.device.refusals import DeviceRefusal
from nlk.device.reviews import Reviews
from nlk.device.room import Room, at_home
from nlk.device.scheduler import keep_schedule
from nlk.device.store import Database, Store
from nlk.display import Replay, replay_of
from nlk.record import parse_record, to_json, to_text
from nlk.record.fields import Field
from nlk.record.link import to_link
from nlk.review.exploring import DealQuestion, Explored, exploring
from nlk.review.judging import advising
from nlk.review.slices import finish_on_loop
from nlk.rules import NlkError
from nlk.table import dealing, schedule
from nlk.table.messages import Ack
from nlk.table.refusals import Refused
from nlk.table.settings import Settings

_WRITERS = {"nlk": to_text, "json": to_json, "link": to_link}
# No judging is done when a bot is to move within this many seconds.
_CLEAR_SECONDS = 3.0


class Host:
    """Serves one page, and so at most one table.

    ``post`` sends the page a message. ``load_engine`` attaches the engine unless that is done, and
    says whether it works. It is first called when something has to think.
    """

    def __init__(
        self,
        database: Database,
        post: Callable[[str], object],
        load_engine: Callable[[], Awaitable[bool]],
    ) -> None:
        random.seed()  # A worker that starts from a snapshot would repeat its numbers.
        self._store, self._post, self._load_engine = Store(database), post, load_engine
        self._room: Room | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._requests, self._idle = 0, asyncio.Event()
        self._reviews = Reviews(self._store, self._start_engine, self._idle, self._spawn)
        self._methods: dict[str, Callable[..., Awaitable[object]]] = {
            "startEngine": self._start_engine,
            "createTable": self._create_table,
            "joinTable": self._join_table,
            "send": self._send,
            "catchUp": self._catch_up,
            "uploadRecord": self._upload_record,
            "replay": self._replay,
            "review": self._reviews.ask,
            "explore": self._explore,
            "judge": Judging(self._start_engine, self._is_busy).ask,
            "record": self._record,
            "study": self._study,
            "studyRecord": self._study_record,
            "puzzles": self._puzzles,
            "puzzle": self._puzzle,
        }

    def receive(self, request: str) -> None:
        self._requests += 1
        self._idle.clear()
        self._spawn(self._answer(**json.loads(request)))

    async def _answer(self, id: int, method: str, args: list[Any]) -> None:
        try:
            answer = plain.dumps({"id": id, "result": await self._methods[method](*args)})
        except NlkError as error:
            answer = plain.dumps({"id": id, "problem": problem_of(error)})
        except Exception:
            answer = plain.dumps({"id": id, "bug": traceback.format_exc()})
        self._post(answer)
        self._requests -= 1
        if not self._requests:
            self._idle.set()

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # The event loop holds it only weakly.
        task.add_done_callback(self._tasks.discard)

    def _is_busy(self) -> bool:
        """Whether a second request, a review or a bot needs the worker."""
        if self._requests > 1 or self._reviews.is_working:
            return True
        scheduled = self._room and schedule.next_task(self._room.table, self._room.clock)
        return bool(scheduled and scheduled.due < time.monotonic() + _CLEAR_SECONDS)

    async def _start_engine(self) -> None:
        if not await self._load_engine():
            raise Refused(DeviceRefusal.NO_ENGINE)

    async def _create_table(self, wanted: dict[str, Any], code: str | None = None) -> str:
        """With a ``code``, which the page has chosen, a repeat makes no second table."""
        settings = plain.load(Settings, Field(wanted["settings"]))
        # Whoever holds the device has every seat on it, so these keys need not be secret.
        people = enumerate([wanted["name"], *wanted.get("others", ())], 1)
        names = {f"person-{number}": name for number, name in people}
        start: bool | dealing.Start = wanted.get("start", False)
        if place := wanted.get("play_on"):
            record = await self._store.record(place["replay"])
            start = start_of_play_on(record, place["step"], place["seat"])
        table = at_home(dealing.open_table(settings, names, start))
        while True:
            chosen = code or new_table_code()
            if await self._store.save(None, replace(table, code=chosen)) or code:
                return chosen

    async def _join_table(self, code: str) -> None:
        if not (table := await self._store.table(code)):
            raise Refused(DeviceRefusal.NO_TABLE_HERE)
        self._room = Room(table, self._store, self._tell, self._start_engine)
        self._spawn(keep_schedule(self._room))

    def _tell(self, news: object) -> None:
        self._post(plain.dumps({"news": news}))

    async def _send(self, request: dict[str, Any]) -> Ack:
        if not self._room:
            raise Refused(DeviceRefusal.NO_TABLE_HERE)
        return await self._room.carry_out(Field(request))

    async def _catch_up(self) -> None:
        if self._room:
            await self._room.catch_up()

    async def _upload_record(self, data: list[int], number: int) -> Uploaded:
        upload = read_upload(bytes(data), str(number))
        await self._store.keep_record(deal_name(upload.name), parse_record(upload.text))
        return Uploaded(replay=deal_name(upload.name), deals=upload.deals_in_record)

    async def _replay(self, replay: str) -> Replay:
        return replay_of(await self._store.record(replay))

    async def _explore(self, replay: str, asked: dict[str, Any]) -> Explored:
        [deal] = (await self._store.record(replay)).match.deals
        question = plain.load(DealQuestion, Field(asked))
        if question.needs_engine:
            await self._start_engine()
        return await finish_on_loop(exploring(deal, question))

    async def _record(self, replay: str, form: str) -> str:
        return _WRITERS[form](await self._store.record(replay))

    async def _study(
        self, position: dict[str, Any], moves: list[str], wants_advice: bool
    ) -> practice.Studied:
        view = practice.play_through(position, moves).view
        if not wants_advice or view.result:
            return practice.studied(view, None)
        await self._start_engine()
        return practice.studied(view, await finish_on_loop(advising(view)))

    async def _study_record(
        self, position: dict[str, Any], moves: list[str], names: list[str]
    ) -> str:
        return practice.written(practice.play_through(position, moves), names)["record"]

    async def _puzzles(self) -> practice.Puzzles:
        return practice.list_puzzles()

    async def _puzzle(self, name: str) -> object:
        return practice.find_puzzle(name)
