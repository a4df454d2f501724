"""How long a player waits in real deals in the page, beside the first release in the same run.

``python -m benchmarks.pace`` needs Chromium, and takes about eight minutes. The player starts from
the front page at the default settings, chooses as the ``casual`` bot does, and never skips. It
takes 0.6 s over a forced move and 1.5 s over a choice, and leaves forced moves to a page that plays
them itself, which counts as waiting. Both sides get the same cards, and all stays on loopback.

Waiting, length and taps are means a deal. "Tap to tap" is the median wait between two turns in
which the player taps; "turn to turn" also counts the turns that played themselves.
"""

import argparse
import asyncio
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from playwright.async_api import async_playwright

from benchmarks.pace_figures import (
    COLUMNS,
    TimedDeal,
    forced_share,
    lateness,
    median_wait,
    waiting,
)
from benchmarks.pace_player import Side, play_deal, plays_forced_moves
from nlk import Card, View, make_bot
from nlk.record import position_to_json
from nlk.rules import Shedding, Suit

ROOT = Path(__file__).parent.parent
RELEASE = "b81ea5d"
WAITING_RATIO, NINE_SEAT_WAIT, FORCED_SHARE = 0.5, 3.0, 0.2  # The targets.

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_HANDS = tuple(frozenset(map(Card.parse, hand.split())) for hand in ("7c 8d", "9c", "7d", "7s"))
_WARM_UP = Shedding.at_lead(_HANDS, 0, Suit.HEARTS)


def check_out(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


@contextmanager
def serving(checkout: Path, data: Path, seed: int, **settings: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-P", str(ROOT / "benchmarks/seeded_server.py"), str(seed)]
    command += ["serve", "--no-browser", "--port", str(port), "--data", str(data)]
    env = os.environ | {"PYTHONPATH": str(checkout / "src")} | settings
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def when_ready(name: str, url: str) -> Side:
    """Wait until the server gives advice, for then its bots have their engine."""
    study = json.dumps({"position": position_to_json(_WARM_UP), "advise": True}).encode()
    for _ in range(600):
        with suppress(OSError):
            _DIRECT.open(f"{url}/api/study", study).close()
            with _DIRECT.open(f"{url}/web/lang/en.json") as texts:
                return Side(name, url, json.load(texts))
        time.sleep(1)
    sys.exit(f"The server of {name} did not get ready.")


async def play_all(
    sides: list[Side], sizes: list[int], deals: int, at_once: int
) -> dict[tuple[int, str], list[TimedDeal]]:
    room = asyncio.Semaphore(at_once)

    async def play(side: Side, seats: int) -> TimedDeal:
        async with room:
            return await play_deal(browser, side, seats)

    path = shutil.which(os.environ.get("NLK_BROWSER", "chromium"))
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=flags)
        for side in sides:
            side.plays_forced = await plays_forced_moves(browser, side)
        # The longest first, and the sides in turns, so that a busy moment slows both.
        plan = [(n, side) for n in sorted(sizes)[::-1] for _ in range(deals) for side in sides]
        timed = await asyncio.gather(*(play(side, seats) for seats, side in plan))
    played: dict[tuple[int, str], list[TimedDeal]] = {}
    for (seats, side), deal in zip(plan, timed, strict=True):
        played.setdefault((seats, side.name), []).append(deal)
    return played


def verdicts(seats: int, before: list[TimedDeal], now: list[TimedDeal]) -> Iterator[str]:
    def against(figure: str, met: bool, target: str) -> str:
        return f"  {figure}: the target of {target} is {'met' if met else 'MISSED'}"

    pairs = list(zip(before, now, strict=True))
    alike = sum(old.moves == new.moves for old, new in pairs)
    yield f"{seats} seats: {alike} of {len(pairs)} deals were the same on both sides, move for move"
    ratio, ratios = waiting(now) / waiting(before), [b.waiting / a.waiting for a, b in pairs]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f} in single deals"
    yield against(f"waiting {ratio:.2f} times as long ({spread})", ratio <= WAITING_RATIO, "half")
    share = forced_share(now)
    yield against(f"forced taps {share:.0%}", share < FORCED_SHARE, "under a fifth")
    if seats == 9:
        for name, automatic in (("tap to tap", False), ("turn to turn", True)):
            wait = median_wait(now, automatic)
            yield against(f"{name} {wait:.2f} s", wait <= NINE_SEAT_WAIT, f"{NINE_SEAT_WAIT:.0f} s")


def report(played: dict[tuple[int, str], list[TimedDeal]], before: str, now: str) -> None:
    sizes = sorted({seats for seats, _ in played})
    print(f"seats  {'side':<10}" + "".join(f"{heading:>13}" for heading in COLUMNS))
    for seats in sizes:
        for name in (before, now):
            cells = (f"{figure(played[seats, name]):>13}" for figure in COLUMNS.values())
            print(f"{seats:>5}  {name:<10}" + "".join(cells))
    for seats in sizes:
        print("", *verdicts(seats, played[seats, before], played[seats, now]), sep="\n")
    late = lateness([deal for deals in played.values() for deal in deals])
    print(f"\nTaps came {late * 1000:.0f} ms late on average. Over 50 means a busy machine.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[4, 6, 9], choices=range(4, 10))
    parser.add_argument("--deals", type=int, default=4, help="for each side and size of table")
    parser.add_argument("--at-once", type=int, default=12, help="deals in play at a time")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        release, cache = check_out(RELEASE, folder), str(folder / "cache")
        servers = {
            RELEASE: serving(release, folder / "before", asked.seed, NLK_CACHE=cache),
            "checkout": serving(ROOT, folder / "now", asked.seed),
        }
        urls = {name: stack.enter_context(server) for name, server in servers.items()}
        make_bot("casual").choose(View.at(_WARM_UP))
        sides = [when_ready(name, url) for name, url in urls.items()]
        played = asyncio.run(play_all(sides, asked.seats, asked.deals, asked.at_once))
    report(played, *urls)


if __name__ == "__main__":
    main()
