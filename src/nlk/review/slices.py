"""The coach's work in slices, for a host that has other things to do in between."""

import asyncio
import time
from dataclasses import dataclass
from typing import Generic, TypeVar

from nlk.review.budget import Work

T = TypeVar("T")

# A slice ends at the work's first pause after this. It changes no answer, only who waits for whom.
SLICE_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Finished(Generic[T]):
    result: T


def do_a_slice(work: Work[T]) -> Finished[T] | None:
    """Go on with some work. ``None`` means that there is more to do."""
    until = time.monotonic() + SLICE_SECONDS
    try:
        next(work)
        while time.monotonic() < until:
            next(work)
    except StopIteration as end:
        return Finished(end.value)
    return None


async def finish_on_loop(work: Work[T]) -> T:
    """Do all of some work where there are no threads. Other tasks run between its slices."""
    while not (finished := do_a_slice(work)):
        await asyncio.sleep(0)
    return finished.result
