"""Judges players' own choices for browsers that cannot, in slices, while no review is wanted.

Nothing is stored: the browser sends the record, keeps the answer, and asks again after a failure.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nlk.record import parse_record
from nlk.review.own_play import Judgement, JudgingJob
from nlk.server import limits
from nlk.server.live.background import BackgroundWorker
from nlk.server.live.lines import Lines
from nlk.server.live.process import Process
from nlk.server.rejections import Rejection
from nlk.table.refusals import Refused

log = logging.getLogger(__name__)

# How many answers are held, for browsers that have yet to ask again.
_MOST_HELD = 100


class Case(NamedTuple):
    """What is to be judged: a seat in the first deal of a record."""

    record: str
    seat: int


@dataclass
class _Outcome:
    """Once it ``is_ready``, it has the ``judgement`` unless that failed."""

    is_ready: asyncio.Event = field(default_factory=asyncio.Event)
    judgement: Judgement | None = None


class JudgingQueue:
    """``no_reviews`` is set while the worker has nothing more urgent to do."""

    def __init__(
        self, worker: BackgroundWorker, no_reviews: asyncio.Event, process: Process
    ) -> None:
        self._worker, self._no_reviews, self._process = worker, no_reviews, process
        self._outcomes, self._turn = dict[Case, _Outcome](), asyncio.Lock()
        self._lines = Lines()

    def __contains__(self, case: Case) -> bool:
        return case in self._outcomes

    def add(self, case: Case, asker: str) -> None:
        """Askers take turns, so one who sends a whole history does not keep the others waiting."""
        if case in self:
            return
        ready = [known for known, outcome in self._outcomes.items() if outcome.is_ready.is_set()]
        if len(self._outcomes) - len(ready) >= limits.MAX_JUDGEMENTS_WAITING:
            raise Refused(Rejection.SERVER_FULL)
        for old in ready[:-_MOST_HELD]:
            del self._outcomes[old]
        outcome = self._outcomes[case] = _Outcome()
        self._process.spawn(self._judge(case, outcome, asker))

    async def answer(self, case: Case, seconds: float) -> Judgement | None:
        """The judgement of a case that was added, or ``None`` if it takes longer than this."""
        outcome = self._outcomes[case]
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await outcome.is_ready.wait()
        if outcome.is_ready.is_set() and not outcome.judgement:
            self._outcomes.pop(case, None)  # Said once. To ask again is to try again.
            raise Refused(Rejection.REVIEW_FAILED)
        return outcome.judgement

    async def _judge(self, case: Case, outcome: _Outcome, asker: str) -> None:
        async with self._lines.head_of(asker), self._turn:
            try:
                while not outcome.judgement:
                    await self._no_reviews.wait()
                    outcome.judgement = await self._worker.run(_do_a_slice, case)
            except Exception as error:
                log.error("A judgement failed: %r", error)
            outcome.is_ready.set()


@lru_cache(maxsize=1)
def _job_for(case: Case) -> JudgingJob:
    """The worker keeps the job under way from one call to the next."""
    return JudgingJob(parse_record(case.record), case.seat)


def _do_a_slice(case: Case) -> Judgement | None:
    job = _job_for(case)
    try:
        job.step()
    except Exception:
        _job_for.cache_clear()
        raise
    return job.result() if job.is_whole else None
