"""The server's long-lived parts: made, started and stopped together, and handed out one by one."""

import asyncio
from functools import partial

from nlk.server.limits import MAX_TABLES
from nlk.server.live.background import BackgroundWorker
from nlk.server.live.bot_pool import BotPool
from nlk.server.live.coach_queue import CoachQueue
from nlk.server.live.judging_queue import JudgingQueue
from nlk.server.live.process import Process
from nlk.server.live.review_queue import ReviewQueue
from nlk.server.live.rooms import Rooms
from nlk.server.live.scheduler import Scheduler
from nlk.server.storage import Storage
from nlk.table.schedule import GRACE


class Services:
    """Only the application holds this. Everything else is given just the parts that it uses."""

    def __init__(
        self, storage: Storage, grace: float = GRACE, max_tables: int = MAX_TABLES
    ) -> None:
        self.bots, self.coach = BotPool(), CoachQueue()
        self.storage, self.process = storage, Process(storage, self.bots.is_behind)
        self._background = BackgroundWorker()
        self.reviews = ReviewQueue(storage, self._background, self.process)
        self.judging = JudgingQueue(self._background, self.reviews.is_empty, self.process)
        schedule = partial(Scheduler, process=self.process, bots=self.bots, coach=self.coach)
        self.rooms = Rooms(storage, self.process, schedule, grace, max_tables)

    async def start(self) -> None:
        self.rooms.start()
        await self.process.start()

    async def stop(self) -> None:
        await self.rooms.stop()
        self.process.stop()
        self._background.close()
        self.bots.close()
        self.coach.close()
        await asyncio.to_thread(self.storage.close)
