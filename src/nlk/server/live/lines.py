"""Fair queueing: each table or visitor waits in a line of its own."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Lines:
    """Only the head of each line goes on to what is shared, so a long line delays only itself."""

    def __init__(self) -> None:
        self._lengths, self._heads = Counter[str](), dict[str, asyncio.Lock]()

    @property
    def askers(self) -> int:
        return len(self._lengths)

    @property
    def waiting(self) -> int:
        return self._lengths.total()

    def length(self, asker: str) -> int:
        return self._lengths[asker]

    @asynccontextmanager
    async def head_of(self, asker: str) -> AsyncIterator[None]:
        """Enter once this asker's earlier requests have left."""
        self._lengths[asker] += 1
        try:
            async with self._heads.setdefault(asker, asyncio.Lock()):
                yield
        finally:
            self._lengths[asker] -= 1
            if not self._lengths[asker]:
                del self._lengths[asker], self._heads[asker]
