"""A server with the fault that the storm exists to find: it acknowledges first and saves later."""

import asyncio
from dataclasses import replace

from nlk.server.storage.sql import SqlStorage

save, later = SqlStorage.save, set()


async def save_later(storage, before, after):
    async def write():
        await asyncio.sleep(2)
        await save(storage, before, after)

    if after.step > 0:
        later.add(asyncio.create_task(write()))
        return replace(after, version=before.version + 1, events=())
    return await save(storage, before, after)


async def load_from_memory(storage, code, known=None, load=SqlStorage.load):
    return known or await load(storage, code)


def be_hasty():
    SqlStorage.save, SqlStorage.load = save_later, load_from_memory
