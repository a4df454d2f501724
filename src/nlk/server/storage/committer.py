"""The thread that commits everyone's work in groups, so that one wait for the disk serves many."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from nlk.server.storage.database import Database, Locked
from nlk.server.storage.interface import Conflict, LocalFault, StorageError

T = TypeVar("T")
log = logging.getLogger(__name__)

_GROUP = 200
# Longer than PostgreSQL lets a frozen process keep its locks.
_PATIENCE_SECONDS = 15.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.002, 0.5


@dataclass(slots=True)
class _Job:
    code: str
    work: Callable[[], Any]
    future: "asyncio.Future[Any]"
    outcome: Any = None


class Committer:
    """A job that fails, or that has to wait for another process, holds up no other."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="nlk-storage", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[], T], code: str = "") -> T:
        """Do the work in a transaction, off the event loop, and return once it is committed.

        ``code`` names the table that it changes. The work may be rolled back and done again, so
        it must change nothing but the database. If it raises :class:`Conflict`, it must not have
        written anything.
        """
        deadline, pause = time.monotonic() + _PATIENCE_SECONDS, _FIRST_PAUSE
        while True:
            future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
            self._jobs.put(_Job(code, work, future))
            try:
                return await future
            except Locked as error:
                if time.monotonic() > deadline:
                    raise LocalFault(str(error)) from None
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def close(self) -> None:
        """Finish the jobs that are waiting."""
        self._jobs.put(None)
        self._thread.join(10)

    def _serve(self) -> None:
        while jobs := self._next_group():
            self._commit(jobs)
            with suppress(RuntimeError):  # The loop has closed, so nobody waits.
                jobs[0].future.get_loop().call_soon_threadsafe(_deliver, jobs)

    def _next_group(self) -> list[_Job]:
        """Whatever arrived during the last commit. It is empty once the committer is closed."""
        jobs: list[_Job] = []
        while not jobs or (len(jobs) < _GROUP and not self._jobs.empty()):
            if not (job := self._jobs.get()):
                self._jobs.put(None)
                break
            jobs.append(job)
        return jobs

    def _commit(self, jobs: list[_Job]) -> None:
        """A job's failure undoes the transaction, so the others are then done without it.

        Unlike a savepoint for each job, that costs nothing while all goes well.
        """
        groups = [jobs]
        while groups:
            group = groups.pop()
            if group and (faulty := self._try(group)) is not None:
                groups += [group[faulty + 1 :], group[:faulty]]

    def _try(self, group: list[_Job]) -> int | None:
        """Note each job's outcome in one transaction, or return the index of one that failed."""
        database, running = self._database, None
        try:
            with database.transaction():
                held = database.lock_tables({job.code for job in group if job.code})
                for index, job in enumerate(group):
                    running = index
                    if job.code in held:
                        job.outcome = Locked(f"{database.name}: a table's row stays locked")
                    else:
                        job.outcome = _attempt(job.work)
                running = None
        except Exception as error:
            failure = error if isinstance(error, StorageError) else _bug(error)
            for job in group if running is None else [group[running]]:
                job.outcome = failure
        return running


def _attempt(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Conflict as conflict:
        return conflict


def _bug(error: Exception) -> LocalFault:
    log.error("A fault in storage.", exc_info=error)
    return LocalFault(f"a job raised {type(error).__name__}")


def _deliver(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.future.cancelled():
            continue
        if isinstance(job.outcome, Exception):
            job.future.set_exception(job.outcome)
        else:
            job.future.set_result(job.outcome)
