"""The engine as WebAssembly on Pyodide, beside the native one. ``python -m benchmarks.wasm [N]``

Times are CPU time. The two take turns, in small batches, so a busy machine slows both alike.
"""

import gzip
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks import wasm_jobs as jobs
from benchmarks.on_pyodide import Pyodide, started_pyodide
from nlk import engine
from nlk.bots.searching import USUAL_NODES

BATCH = 25


def compare(
    pyodide: Pyodide, name: str, job: Callable[..., Any], cases: Sequence[Any], budget: int
) -> list[tuple[Any, Any]]:
    """Print what a job costs on both, and return each case's two answers."""
    answers: list[tuple[Any, Any]] = []
    native_seconds = wasm_seconds = 0.0
    pyodide.run(job, cases[:BATCH], budget)  # V8 optimises a function only once it has run a while.
    for first in range(0, len(cases), BATCH):
        batch, start = cases[first : first + BATCH], time.process_time()
        native = job(batch, budget)
        native_seconds += time.process_time() - start
        wasm, seconds = pyodide.timed(job, batch, budget)
        wasm_seconds += seconds
        answers += zip(native, wasm, strict=True)
    print(
        f"{name}, {len(cases):,} positions: native {native_seconds:.2f} s, "
        f"WebAssembly {wasm_seconds:.2f} s, {wasm_seconds / native_seconds:.2f} times"
    )
    return answers


def report_searches(answers: list[tuple[engine.Analysis, engine.Analysis]]) -> None:
    moves = sum(native.move == wasm.move for native, wasm in answers)
    nodes = sum(native.nodes == wasm.nodes for native, wasm in answers)
    print(f"  the same move in {moves:,}, and the same count of nodes in {nodes:,}")


def report_solutions(answers: list[tuple[Any, Any]]) -> None:
    same = sum(native == wasm for native, wasm in answers)
    solved = sum(native is not None for native, _ in answers)
    print(f"  the same loser, best moves and nodes in {same:,}; the budget solves {solved:,}")


def main(positions: int = 1000) -> None:
    engine.start(wait=True)
    views, few = jobs.choices(positions), max(1, positions // 20)
    with started_pyodide() as pyodide:
        sizes = len(pyodide.module), len(gzip.compress(pyodide.module))
        print("The module with its network: {:,} bytes, or {:,} compressed".format(*sizes))
        pyodide.run(jobs.attach)
        report_searches(compare(pyodide, "A bot's search", jobs.choose_moves, views, USUAL_NODES))
        report_searches(compare(pyodide, "The coach's search", jobs.evaluate, views[:few], 10_000))
        compare(pyodide, "Playouts", jobs.play_out, views[:few], 4)
        small, large = jobs.endings(positions, range(4, 25)), jobs.endings(few // 6, range(34, 42))
        report_solutions(compare(pyodide, "The solver", jobs.solve, small, 200_000))
        report_solutions(compare(pyodide, "The solver at length", jobs.solve, large, 10_000_000))
        (moves, choices), seconds = pyodide.timed(jobs.play_and_review, 9)
        print(f"Nine experts' {moves} moves, and the review of {choices} choices: {seconds:.0f} s")
        python, module, process = (size / 1e6 for size in pyodide.run(jobs.memory))
        print(
            f"Memory after all that: Pyodide {python:.0f} MB and the engine {module:.0f} MB. "
            f"Node's process has grown by {process:.0f} MB."
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
