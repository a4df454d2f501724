"""Six-seat tables on the server, beside a bare fan-out on the same stack.

``python -m benchmarks.load TABLES SECONDS [STORED_DEALS] [--database URL]``. Everything stays on
loopback. The tables start at random points of a deal, and people hold all six seats. A run of 330
seconds has a full garbage collection in it.

With ``--database``, two processes share that PostgreSQL database, which must be new, and each table
has three seats on either. ``python -m tests.server.cluster COMMAND`` makes a throwaway one, and
adds its URL to the command.

``python -m benchmarks.load bots`` has one person among expert bots instead: see ``among_bots``.
"""

import argparse
import asyncio
import gc
import os
import random
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

from benchmarks import among_bots
from benchmarks.crowd import SEATS, Party, key_of
from benchmarks.load_server import ServerProcess
from nlk import engine, make_bot
from nlk.server.listening import allow_many_sockets
from nlk.server.storage.opening import open_database
from nlk.server.storage.sql import SqlStorage
from nlk.table import dealing, seating
from nlk.table.codes import hash_key, new_code
from nlk.table.settings import Settings
from nlk.table.state import Sheet, Table

_BARE = ["benchmarks.fan_out"]
_BARE_SECONDS = 40


@dataclass
class Run:
    """``memory`` is the servers' growth since they were idle, in KB a table, at each quarter."""

    delays: list[float] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    cpu: float = 0
    takes_more: bool = False
    collections: float = 0
    seconds_collecting: float = 0

    @property
    def slow(self) -> float:
        return quantiles(self.delays, n=100, method="inclusive")[-1]


async def prepare(place: str | Path, tables: int, stored: int) -> tuple[list[str], list[float]]:
    """Returns the tables' codes, and the times of single commits on this disk."""
    codes, commits, greedy = [], [], make_bot("greedy")
    with closing(open_database(place)) as database, database.transaction():
        if database.schema_version():
            raise SystemExit(f"The {database.name} is in use; give a new one.")
    with closing(SqlStorage(open_database(place))) as storage:
        await asyncio.gather(*(storage.keep_record(f"old{n}", "x" * 2000) for n in range(stored)))
        for _ in range(tables):
            table = Table(new_code(), Sheet(Settings(seats=SEATS)))
            for seat in range(SEATS):
                table = seating.sit(table, hash_key(key_of(table.code, seat)), f"Player {seat}")
            await storage.save(None, table)
            played = dealing.cut(dealing.new_round(table))
            for _ in range(random.randrange(250)):
                if played.deal and not played.is_over:
                    played = dealing.play(played, greedy.choose(played.deal.view))
            played = await storage.save(table, played)
            start = time.perf_counter()
            await storage.save(played, played)
            commits.append(time.perf_counter() - start)
            codes.append(table.code)
    return codes, commits


async def measure(commands: list[list[str]], codes: list[str], seconds: float) -> Run:
    is_bare, run = commands == [_BARE], Run()
    with ExitStack() as stack:
        servers = [stack.enter_context(closing(ServerProcess(command))) for command in commands]
        await asyncio.gather(*(server.settle() for server in servers))
        idle = sum(server.memory for server in servers)
        parties = [Party([server.port for server in servers], code, is_bare) for code in codes]
        for party in parties:
            stack.callback(party.leave)
        for first in range(0, len(parties), 25):
            await asyncio.gather(*(party.arrive() for party in parties[first : first + 25]))
        await asyncio.sleep(3)

        before = (0, 0) if is_bare else full_collections(servers)
        gc.disable()  # Or the clients' own collections would be measured.
        stack.callback(gc.enable)
        cpu, until = sum(server.cpu_seconds for server in servers), time.monotonic() + seconds
        playing = asyncio.gather(*(party.play(until, run.delays) for party in parties))
        for _ in range(4):
            await asyncio.sleep(seconds / 4 - 0.5)
            run.memory.append((sum(one.memory for one in servers) - idle) / 1000 / len(codes))
        run.takes_more = not is_bare and await asyncio.to_thread(servers[0].takes_a_new_table)
        await playing
        run.cpu = sum(server.cpu_seconds for server in servers) - cpu
        after = (0, 0) if is_bare else full_collections(servers)
        run.collections, run.seconds_collecting = after[0] - before[0], after[1] - before[1]
    return run


def full_collections(servers: list[ServerProcess]) -> tuple[float, float]:
    """How many there have been, and their seconds."""
    count, seconds = (
        sum(server.metric(f"nlk_full_collection_seconds_{part}") for server in servers)
        for part in ("count", "sum")
    )
    return count, seconds


def report(bare: Run, ours: Run, commit: float) -> None:
    print("         moves  median ms  99% ms  worst ms  CPU ms a move  KB a table, by quarter")
    for name, run in (("bare", bare), ("nlk", ours)):
        print(
            f"{name:<6}{len(run.delays):8,}{1000 * median(run.delays):11.2f}{1000 * run.slow:8.2f}"
            f"{1000 * max(run.delays):10.1f}{1000 * run.cpu / len(run.delays):15.2f}  "
            + " ".join(f"{size:.0f}" for size in run.memory)
        )
    limit = 3 * bare.slow + commit
    verdict = "met" if ours.slow <= limit else "missed"
    print(f"One commit, 99%: {1000 * commit:.2f} ms. Limit: {1000 * limit:.2f} ms, {verdict}.")
    print(f"Full collections: {ours.collections:.0f}, in {1000 * ours.seconds_collecting:.0f} ms.")
    print(f"Under this load a new table is {'accepted' if ours.takes_more else 'refused'}.")


async def compare(tables: int, seconds: int, stored: int, database: str | None) -> None:
    allow_many_sockets()
    engine.start(wait=True)
    with tempfile.TemporaryDirectory(dir=os.environ.get("NLK_DATA")) as folder:
        place = database or Path(folder)
        codes, commits = await prepare(place, tables, stored)
        serve = ["nlk", "serve", "--no-browser", "--max-tables", "9999"]
        serve += ["--database" if database else "--data", str(place), "--port"]
        bare = await measure([_BARE], codes, min(seconds, _BARE_SECONDS))
        ours = await measure([serve] * (2 if database else 1), codes, seconds)
    setup = "two processes on PostgreSQL, whose own CPU is not counted" if database else "SQLite"
    print(f"{tables} tables, {stored:,} stored deals, {seconds} s, {setup}")
    report(bare, ours, quantiles(commits, n=100, method="inclusive")[-1])


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["bots"]:
        among_bots.main(arguments[1:])
        return
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("tables", 500), ("seconds", 330), ("stored", 2000)):
        parser.add_argument(name, type=int, nargs="?", default=usual)
    parser.add_argument("--database", metavar="URL")
    asyncio.run(compare(**vars(parser.parse_args(arguments))))


if __name__ == "__main__":
    main(sys.argv[1:])
