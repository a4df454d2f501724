"""The CPU time a position of ``nlk.evaluate``, beside that of the compiled network alone.

The positions are those of random play in the batched environment, in both phases.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import nlk
from nlk.adapters.batched import BatchedEnv
from nlk.adapters.values import evaluate_boards
from nlk.engine.network.weights import load_weights
from nlk.engine.search.evaluator import new_evaluator
from nlk.kernel.board import SEATS

STEPS_APART = 20


def seconds_of(work: Callable[[], object]) -> float:
    """The least of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(players: int, size: int, samples: int) -> dict[str, float]:
    """Microseconds a position, for each way to ask."""
    env, rng = BatchedEnv(size, players), np.random.default_rng(1)
    evaluator, values = new_evaluator(load_weights()), np.empty((size, SEATS), np.float32)
    batch, totals = env.reset(), dict[str, float]()
    for _ in range(samples):
        ways: dict[str, Callable[[], object]] = {
            "compiled": partial(evaluate_boards, evaluator, env._boards, values),
            "environment": partial(nlk.evaluate, env),
            "batch": partial(nlk.evaluate, batch),
            "observations": partial(nlk.evaluate, batch.observations),
            "as float32": partial(nlk.evaluate, batch.observations.astype(np.float32)),
        }
        for name, work in ways.items():
            totals[name] = totals.get(name, 0) + seconds_of(work)
        for _ in range(STEPS_APART):
            batch = env.step((rng.random(batch.masks.shape) * batch.masks).argmax(axis=1))
    return {name: 1e6 * total / (size * samples) for name, total in totals.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=256, help="deals in a batch")
    parser.add_argument("--samples", type=int, default=40, help="batches for each table size")
    arguments = parser.parse_args()
    for players in (4, 6, 9):
        costs = measure(players, arguments.size, arguments.samples)
        print(f"{players} players")
        for name, cost in costs.items():
            print(f"  {name:<14}{cost:>7.2f} µs{cost / costs['compiled']:>7.2f} times")


if __name__ == "__main__":
    main()
