"""Judges the player's own choices on a device, one slice for each time that the page asks."""

from collections.abc import Awaitable, Callable

from nlk.record import parse_record
from nlk.review.own_play import Judgement, JudgingJob


class Judging:
    """``is_busy`` says whether there is work that someone waits for. Then no slice is done."""

    def __init__(
        self, start_engine: Callable[[], Awaitable[None]], is_busy: Callable[[], bool]
    ) -> None:
        self._start_engine, self._is_busy = start_engine, is_busy
        self._under_way: dict[tuple[str, int], JudgingJob] = {}

    async def ask(self, record: str, seat: int) -> Judgement | None:
        """The judgement, or ``None`` if the page has to ask again."""
        await self._start_engine()
        if self._is_busy():
            return None
        job = self._under_way.pop((record, seat), None) or JudgingJob(parse_record(record), seat)
        job.step()
        if job.is_whole:
            return job.result()
        self._under_way = {(record, seat): job}
        return None
