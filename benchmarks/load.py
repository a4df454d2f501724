"""Six-seat tables on one server process, beside a bare fan-out on the same stack.

``python -m benchmarks.load TABLES SECONDS [STORED_DEALS]``. Everything stays on loopback. The
tables start at random points of a deal, and people hold all six seats.
"""

import asyncio
import gc
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import quantiles

import psutil

from benchmarks.crowd import SEATS, Party, key_of
from nlk import engine, make_bot
from nlk.server.listening import allow_many_sockets
from nlk.server.storage.opening import open_database
from nlk.server.storage.sql import SqlStorage
from nlk.table import dealing, seating
from nlk.table.codes import hash_key, new_code
from nlk.table.settings import Settings
from nlk.table.state import Sheet, Table


@dataclass
class Run:
    """``memory`` is the server's growth since it was idle, in KB a table, at each quarter."""

    delays: list[float]
    cpu: float
    memory: list[float]
    takes_more: bool

    @property
    def slow(self) -> float:
        return quantiles(self.delays, n=100)[-1]


async def prepare(folder: Path, tables: int, stored: int) -> tuple[list[str], list[float]]:
    """Returns the tables' codes, and the times of single commits on this disk."""
    codes, commits, greedy = [], [], make_bot("greedy")
    with closing(SqlStorage(open_database(folder))) as storage:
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


def takes_a_new_table(port: int) -> bool:
    body = json.dumps({"key": key_of("new", 0), "name": "Latecomer"}).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(urllib.error.HTTPError), direct.open(f"http://127.0.0.1:{port}/api/tables", body):
        return True
    return False


async def measure(command: list[str], codes: list[str], seconds: float, bare: bool) -> Run:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = psutil.Popen([sys.executable, "-m", *command, str(port)], stdout=subprocess.DEVNULL)
    parties = [Party(port, code, bare) for code in codes]
    try:
        await asyncio.sleep(6)  # Until the engine has loaded.
        idle = server.memory_info().rss
        for first in range(0, len(parties), 25):
            await asyncio.gather(*(party.arrive() for party in parties[first : first + 25]))
        await asyncio.sleep(3)
        gc.collect()
        gc.freeze()  # Or the generator's own collections would be measured.
        delays, memory, cpu = list[float](), [], sum(server.cpu_times()[:2])
        playing = asyncio.gather(*(p.play(time.monotonic() + seconds, delays) for p in parties))
        for _ in range(4):
            await asyncio.sleep(seconds / 4 - 0.5)
            memory.append((server.memory_info().rss - idle) / 1000 / len(codes))
        takes_more = not bare and await asyncio.to_thread(takes_a_new_table, port)
        await playing
        return Run(delays, sum(server.cpu_times()[:2]) - cpu, memory, takes_more)
    finally:
        server.kill()
        server.wait()
        for party in parties:
            party.leave()


async def main(tables: int = 500, seconds: int = 60, stored: int = 2000) -> None:
    allow_many_sockets()
    engine.start(wait=True)
    with tempfile.TemporaryDirectory(dir=os.environ.get("NLK_DATA")) as folder:
        codes, commits = await prepare(Path(folder), tables, stored)
        serve = ["nlk", "serve", "--no-browser", "--max-tables", "9999", "--data", folder, "--port"]
        bare = await measure(["benchmarks.fan_out"], codes, min(seconds, 40), bare=True)
        ours = await measure(serve, codes, seconds, bare=False)
    print(f"{tables} tables, {stored:,} stored deals, {seconds} s")
    print("         moves  median ms  99% ms  CPU ms a move  KB a table, by quarter")
    for name, run in (("bare", bare), ("nlk", ours)):
        print(
            f"{name:<6}{len(run.delays):8,}{1000 * quantiles(run.delays, n=2)[0]:11.2f}"
            f"{1000 * run.slow:8.2f}{1000 * run.cpu / len(run.delays):15.2f}  "
            + " ".join(f"{size:.0f}" for size in run.memory)
        )
    commit = quantiles(commits, n=100)[-1]
    print(
        f"One commit, 99%: {1000 * commit:.2f} ms. Limit: {1000 * (3 * bare.slow + commit):.2f} ms."
    )
    print(f"Under this load a new table is {'accepted' if ours.takes_more else 'refused'}.")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
