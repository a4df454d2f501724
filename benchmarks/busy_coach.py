"""How long a table's hint and move take while others keep the coach busy, beside the release.

``python -m benchmarks.busy_coach`` takes about a minute, all on loopback. The others ask about an
ending with 26 cards each, which is beyond the solver. The player sends a move right after the hint.
A time of ``inf`` means that the server dropped the socket first.
"""

import argparse
import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks.samples import played
from benchmarks.visiting import RELEASE, ROOT, Server, release_at, serving
from nlk import Deal
from nlk.record import position_from_json

_HARD = json.loads((ROOT / "tests/fixtures/twenty-six-each.json").read_text())
_REQUESTS = 20


async def ask(server: Server, deal: Deal, *requests: dict[str, str]) -> list[float]:
    """Sit down at the deal's end, and send all these at once. Returns each answer's delay."""
    seat = await asyncio.to_thread(
        server.new_table, server.upload(deal), len(deal.view.steps), deal.turn
    )
    assert seat
    async with server.sitting(seat) as line:
        await line.recv()
        start, delays = time.perf_counter(), dict[int, float]()
        for number, request in enumerate(requests):
            await line.send(json.dumps(request | {"id": number, "deal": 1, "step": 0}))
        with suppress(ConnectionClosed):  # The release does not even read pongs while it thinks.
            while len(delays) < len(requests):
                if "id" in (message := json.loads(await line.recv())):
                    assert message["type"] == "ack", message
                    delays[message["id"]] = time.perf_counter() - start
    return [delays.get(number, inf) for number in range(len(requests))]


async def idle(_server: Server, begun: asyncio.Event) -> None:
    begun.set()


async def advisers(server: Server, begun: asyncio.Event) -> None:
    study, loop = {"position": _HARD, "advise": True}, asyncio.get_running_loop()
    with ThreadPoolExecutor(_REQUESTS) as threads:
        asked = [
            loop.run_in_executor(threads, server.post, "/api/study", study, "192.0.2.1")
            for _ in range(_REQUESTS)
        ]
        for answer in asyncio.as_completed(asked):
            if (await answer)[0] == 200:
                begun.set()  # No sooner, as the release refuses a hint while its queue is full.


async def warning(server: Server, begun: asyncio.Event) -> None:
    asyncio.get_running_loop().call_later(0.05, begun.set)
    await ask(server, Deal.from_position(position_from_json(_HARD)), {"type": "hint", "move": "Ah"})


_OTHERS: dict[str, Callable[[Server, asyncio.Event], Awaitable[None]]] = {
    "nobody else": idle,
    f"{_REQUESTS} adviser requests": advisers,
    'one "warn me"': warning,
}


async def measure(name: str, checkout: Path, deal: Deal) -> None:
    move = {"type": "move", "move": str(deal.legal_moves()[0])}
    async with serving(checkout) as server:
        for label, others in _OTHERS.items():
            begun, start = asyncio.Event(), time.perf_counter()
            busy = asyncio.ensure_future(others(server, begun))
            await begun.wait()
            hint, moved = await ask(server, deal, {"type": "hint"}, move)
            await busy
            figures = (1000 * delay for delay in (hint, moved, time.perf_counter() - start))
            print(f"{name:<10}{label:<22}" + "".join(f"{ms:9,.0f}" for ms in figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; else one is made")
    whole = played(["skilled"] * 4, 0, "busy coach")
    shedding = next(at for at, step in enumerate(whole.view.steps) if step.began_shedding) + 1
    with release_at(parser.parse_args().release) as release:
        print(f"{'':<10}{'beside':<22}  hint ms  move ms   all ms")
        for name, checkout in ((RELEASE, release), ("checkout", ROOT)):
            asyncio.run(measure(name, checkout, whole.rewind(shedding)))


if __name__ == "__main__":
    main()
