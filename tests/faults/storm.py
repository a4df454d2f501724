"""Real clients play against real servers while things break, and then the books are checked.

The long run: ``python -m tests.faults.storm sqlite 500``, and the same with ``postgres``.
A seed fixes the faults and the players' choices. The shuffles and the timing are the machine's.
"""

import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.faults.audit import audit, lost_moves
from tests.faults.players import Ledger, Player
from tests.server.cluster import Cluster
from tests.server.harness import Server

TABLES = 3


class Storm:
    """With a ``cluster``, two servers share a database of it. Without, one has SQLite."""

    def __init__(self, folder, seed, cluster=None, server=Server):
        self.ledger, self.faults, self.broken = Ledger(), Counter(), []
        self._rng, self._cluster = random.Random(seed), cluster
        url = cluster and cluster.new_database()
        self._place = url or folder
        self._servers = [server(folder, "--grace", 600, database=url) for _ in range(1 + bool(url))]

    def run(self, kills):
        with ExitStack() as stack:
            for server in self._servers:
                stack.enter_context(server)
            tables = [self._servers[0].table("B", "C", "D", seats=5) for _ in range(TABLES)]
            seats = [client for table in tables for client in table]
            for client in seats:
                client.socket.close()
            self._players = [
                Player(
                    self._servers,
                    seat.code,
                    seat.key,
                    self.ledger,
                    random.Random(self._rng.random()),
                )
                for seat in seats
            ]
            asyncio.run(self._weather(kills))
        lost, self.deals = audit(self._place, self.ledger, self._players)
        self.broken += lost
        return self

    async def _weather(self, kills):
        tasks = [asyncio.create_task(player.run()) for player in self._players]
        checked = 0
        for number in range(kills):
            await self._until(self._more_moves(), "no move was acknowledged after a restart")
            await asyncio.sleep(self._rng.uniform(0, 0.3))
            if number % 20 == 1:
                await (self._crash_database() if self._cluster else self._fill_disk())
            victim = self._rng.choice(self._servers)
            victim.kill()
            self.faults["kills"] += 1
            unchecked, checked = list(self.ledger.moves.items())[checked:], len(self.ledger.moves)
            self.broken += lost_moves(self._place, unchecked)
            await asyncio.to_thread(victim.start)
        self.ledger.stormy = False
        began = [player.place for player in self._players]
        await self._until(
            lambda: all(
                p.place > (deal, step + 10)
                for p, (deal, step) in zip(self._players, began, strict=True)
            ),
            "a table is stuck",
        )
        await self._settle()
        for task in tasks:
            assert not task.done(), task.exception()
            task.cancel()
        for server in self._servers:
            server.kill()

    def _more_moves(self):
        before = len(self.ledger.moves)
        return lambda: len(self.ledger.moves) > before

    async def _settle(self):
        """Once the bots have nothing left to do, everyone at a table must see the same."""
        await asyncio.gather(*(player.fall_silent() for player in self._players))
        await self._until(lambda: all(p.is_answered for p in self._players), "a client is ignored")

        def is_settled():
            seen = {
                str((p.code, p.version, p.place, p.scene and p.scene["trick"]))
                for p in self._players
            }
            return len(seen) == TABLES and all(p.table_waits for p in self._players)

        await self._until(is_settled, "the clients disagree")

    async def _until(self, condition, complaint):
        deadline = time.monotonic() + 60
        while not condition():
            if time.monotonic() > deadline:
                self.broken.append(complaint)
                return
            await asyncio.sleep(0.02)

    async def _crash_database(self):
        await asyncio.to_thread(self._cluster.crash)
        await self._while_storage_fails()
        await asyncio.to_thread(self._cluster.start)
        self.faults["database crashes"] += 1

    async def _fill_disk(self):
        process = psutil.Process(self._servers[0].process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        await self._while_storage_fails()
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        self.faults["full disks"] += 1

    async def _while_storage_fails(self):
        told = self.ledger.refusals["not_saved"]
        await self._until(lambda: self.ledger.refusals["not_saved"] > told, "nobody was told")
        # The kill that follows takes away whatever was acknowledged meanwhile but not stored.
        await asyncio.sleep(0.5)


def main(database, kills, seed=1):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()), "tables")
        cluster = stack.enter_context(Cluster()) if database == "postgres" else None
        storm = Storm(folder, int(seed), cluster).run(int(kills))
    print(dict(storm.faults), dict(storm.ledger.network_faults), dict(storm.ledger.refusals))
    print(f"{len(storm.ledger.moves):,} acknowledged moves in {storm.deals:,} deals")
    sys.exit("\n".join(storm.broken) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
