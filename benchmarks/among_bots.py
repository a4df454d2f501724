"""How many nine-seat tables of one person among experts a process carries, beside the release.

``python -m benchmarks.among_bots`` takes about five minutes, all on loopback. Tables start at
random points of a deal. The person takes 0.6 s over a forced move and 1.5 s over a choice.

A number of tables is *carried* if nine in ten of the experts' choices get their full search, none
is ``greedy``'s, they queue for at most 0.2 s on average, and the server still takes a new table.

The release's bots move much less often at the normal pace, so this checkout is also run at its slow
pace, which is about the same. The release weakens a bot as soon as two think at once, so it is also
run with its bots made to queue: that shows what its search could carry at best.
"""

import argparse
import asyncio
import json
import random
import sys
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection

from benchmarks.samples import played
from benchmarks.visiting import RELEASE, ROOT, Seat, Server, release_at, serving
from nlk import Deal
from nlk.server.listening import allow_many_sockets

_FULL_SHARE, _MOST_WAIT = 0.9, 0.2
_SEATS, _DEALS = 9, 12
_SETTLING_SECONDS, _BETWEEN_DEALS = 2, 3
_GROWTH = 1.6  # Of the number of tables, until one number is carried and another is not.


class Side(NamedTuple):
    """A server to measure, and the number of tables to try first."""

    name: str
    checkout: Path
    program: tuple[str, ...]
    pace: str
    first_guess: int


@dataclass
class Trial:
    """``gained`` is the growth of the server's metrics within ``seconds``."""

    tables: int
    seconds: float
    gained: dict[str, float]
    takes_more: bool

    def share(self, strength: str) -> float:
        choices = {name: n for name, n in self.gained.items() if "nlk_bot_moves_total" in name}
        wanted = choices.get(f'nlk_bot_moves_total{{strength="{strength}"}}', 0)
        return wanted / max(sum(choices.values()), 1)

    @property
    def moves_a_second(self) -> float:
        return self.gained["nlk_moves_total"] / self.seconds

    @property
    def wait(self) -> float:
        waits = self.gained["nlk_bot_wait_seconds_count"]
        return self.gained["nlk_bot_wait_seconds_sum"] / max(waits, 1)

    @property
    def is_carried(self) -> bool:
        is_strong = self.share("full") >= _FULL_SHARE and not self.share("replaced")
        return is_strong and self.wait <= _MOST_WAIT and self.takes_more

    def __str__(self) -> str:
        cpu = 1000 * self.gained["cpu"] / max(self.gained["nlk_moves_total"], 1)
        shares = (f"{self.share(strength):10.1%}" for strength in ("full", "weakened", "replaced"))
        return (
            f"{self.tables:8}{self.moves_a_second:9.0f}{''.join(shares)}{1000 * self.wait:9.0f}"
            f"{cpu:15.2f}  {'accepted' if self.takes_more else 'refused':<9}"
            f"  {'yes' if self.is_carried else 'no'}"
        )


async def play(server: Server, seat: Seat, delay: float) -> None:
    """Be the person at a table, deal after deal."""
    await asyncio.sleep(delay)
    async with server.sitting(seat) as line, asyncio.TaskGroup() as replies:
        table: dict[str, Any] = {}
        answered = None
        async for text in line:
            if (message := json.loads(text))["type"] != "state":
                continue
            table, scene = message["table"] or table, message["scene"]
            if scene and (place := (table["deal"]["number"], scene["step"])) != answered:
                answered = place
                if scene["result"] or scene["turn"] == table["seat"]:
                    replies.create_task(_reply(line, place[0], scene))


async def _reply(line: ClientConnection, deal: int, scene: dict[str, Any]) -> None:
    if scene["result"]:
        seconds, request = float(_BETWEEN_DEALS), {"type": "start", "deal": deal + 1}
    else:
        seconds = 1.5 if len(scene["legal"]) > 1 else 0.6
        request = {"type": "move", "deal": deal, "step": scene["step"], "move": scene["legal"][0]}
    await asyncio.sleep(seconds)
    await line.send(json.dumps(request))


def places(server: Server, deals: list[Deal]) -> list[tuple[str, int, int]]:
    """Every replay, step and seat at which a person could be playing, the same on any server."""
    found = []
    for deal in deals:
        replay = server.upload(deal)
        last_moves = {step.seat: at for at, step in enumerate(deal.view.steps)}
        found += [(replay, at, seat) for seat, last in last_moves.items() for at in range(last)]
    random.Random(1).shuffle(found)
    return found


async def try_out(
    server: Server, starts: list[tuple[str, int, int]], pace: str, seconds: float
) -> Trial:
    seats = []
    for start in starts:  # A table's bots rest until its person connects.
        while not (seat := server.new_table(*start, level="expert", pace=pace)):
            await asyncio.sleep(0.5)
        seats.append(seat)
    async with asyncio.TaskGroup() as group:
        people = [group.create_task(play(server, seat, random.random())) for seat in seats]
        await asyncio.sleep(_SETTLING_SECONDS)
        before = await asyncio.to_thread(server.metrics)
        await asyncio.sleep(seconds)
        after = await asyncio.to_thread(server.metrics)
        latecomer = await asyncio.to_thread(server.new_table, *starts[0])
        for person in people:
            person.cancel()
    gained = {name: after[name] - before[name] for name in after}
    return Trial(len(starts), seconds, gained, takes_more=bool(latecomer))


async def most_carried(side: Side, deals: list[Deal], asked: argparse.Namespace) -> Trial | None:
    """Search for the limit by bisection, and print each trial."""
    print(f"\n{side.name}\n  tables  moves/s      full  weakened  replaced  wait ms", end="")
    print("  CPU ms a move  new table  carried")
    best, too_many, tables = None, None, asked.tables or side.first_guess
    async with serving(side.checkout, *side.program) as server:
        starts = places(server, deals)
        for _ in range(asked.trials):
            trial = await try_out(server, starts[:tables], side.pace, asked.seconds)
            print(trial, flush=True)
            best, too_many = (trial, too_many) if trial.is_carried else (best, tables)
            if best and too_many:
                tables = round(sqrt(best.tables * too_many))
            else:
                tables = max(round(tables * _GROWTH if best else tables / _GROWTH), 1)
    return best


async def compare(release: Path, asked: argparse.Namespace) -> None:
    counted = str(ROOT / "benchmarks/counted_release.py")
    sides = (
        Side(RELEASE, release, (counted, "halving"), "normal", 8),
        Side(f"{RELEASE}, made to queue", release, (counted, "queueing"), "normal", 50),
        Side("checkout", ROOT, (), "normal", 70),
        Side("checkout, slow pace", ROOT, (), "slow", 140),
    )
    deals = [played(["skilled"] * _SEATS, number, "among bots") for number in range(_DEALS)]
    limits = [await most_carried(side, deals, asked) for side in sides]
    print(f"\n{'Most carried':<26}tables  moves/s")
    for side, best in zip(sides, limits, strict=True):
        figures = f"{best.tables:6}{best.moves_a_second:9.0f}" if best else "none of those tried"
        print(f"{side.name:<26}{figures}")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; else one is made")
    parser.add_argument("--trials", type=int, default=5, help="numbers of tables for each side")
    parser.add_argument("--seconds", type=float, default=8, help="of measuring in each trial")
    parser.add_argument("--tables", type=int, help="the number to try first")
    asked = parser.parse_args(arguments)
    allow_many_sockets()
    with release_at(asked.release) as release:
        asyncio.run(compare(release, asked))


if __name__ == "__main__":
    main(sys.argv[1:])
