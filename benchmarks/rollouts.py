"""Random moves a second: the kernel beside tuned C, and beside OpenSpiel's crazy_eights.

Needs gcc and the ``bench`` extra. Times are CPU time, the best of several turns each.
"""

import ctypes
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyspiel

from nlk.kernel.rollouts import BATCH, Totals, random_deals

DEALS = {4: 30_000, 6: 12_000, 9: 5_000}
TURNS = 7


def build(folder: str) -> ctypes.CDLL:
    source, library = Path(__file__).with_name("rollout.c"), f"{folder}/rollout.so"
    subprocess.run(
        ["gcc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", library], check=True
    )
    c = ctypes.CDLL(library)
    c.play_deals.restype = ctypes.c_int64
    return c


def c_deals(c: ctypes.CDLL, players: int, deals: int) -> Totals:
    endings = (ctypes.c_int64 * 10)()
    batches = range(0, deals, BATCH)
    moves = sum(c.play_deals(players, BATCH, ctypes.c_uint64(first), endings) for first in batches)
    return Totals(moves, tuple(endings[:players]), endings[9])


def race(*runners: Callable[[], object]) -> list[tuple[float, float]]:
    """Each runner's least CPU time and wall time. They take turns, so a busy moment hits all."""
    best = [(float("inf"), float("inf"))] * len(runners)
    for _ in range(TURNS):
        for index, run in enumerate(runners):
            cpu, wall = time.process_time(), time.perf_counter()
            run()
            cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
            best[index] = min(best[index][0], cpu), min(best[index][1], wall)
    return best


def crazy_eights() -> float:
    """Each game runs wholly in C++."""
    game = pyspiel.load_game("crazy_eights")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    speeds = []
    for _ in range(TURNS):
        states, start = [game.new_initial_state() for _ in range(3_000)], time.process_time()
        for seed, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed)
        seconds = time.process_time() - start
        speeds.append(sum(len(state.history()) for state in states) / seconds)
    return max(speeds)


def main() -> None:
    print("Players  kernel M/s  C M/s  kernel/C  2 threads: by wall clock  by CPU time")
    with tempfile.TemporaryDirectory() as folder:
        c = build(folder)
        for players, deals in DEALS.items():
            kernel, limit = (
                partial(random_deals, players, deals),
                partial(c_deals, c, players, deals),
            )
            totals = kernel()
            if totals != limit():
                raise SystemExit("The kernel and the C played different deals.")
            one, theirs, two = race(kernel, limit, partial(kernel, threads=2))
            millions = totals.moves / 1e6
            print(
                f"{players:7}{millions / one[0]:12.1f}{millions / theirs[0]:7.1f}"
                f"{theirs[0] / one[0]:10.2f}{one[1] / two[1]:26.2f}{2 * one[0] / two[0]:13.2f}"
            )
    print(f"OpenSpiel crazy_eights: {crazy_eights() / 1e6:.1f} M/s, chance moves included")


if __name__ == "__main__":
    main()
