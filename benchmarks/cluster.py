"""Self-play and the arena on one and two Dask workers on loopback, and what each task costs."""

import pickle
import time
from collections.abc import Callable
from typing import Any

import psutil
from distributed import LocalCluster

from nlk import Limits
from nlk.arena.deck import play_deck
from nlk.arena.duel import Duel
from nlk.arena.entrants import parse_entrant
from nlk.arena.workers import Workers
from nlk.engine.network.weights import load_weights
from nlk.training.episode import Settings
from nlk.training.rounds import EXAMPLES_A_TASK
from nlk.training.selfplay import play_deals

TASKS = 24


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def measure(
    address: str, function: Callable[..., Any], tasks: list[tuple[Any, ...]]
) -> list[float]:
    """Seconds a task: by the clock, of the workers' CPU, and of the caller's and scheduler's."""
    me = psutil.Process()
    with Workers(scheduler=address) as workers:
        list(workers.results(function, tasks[:4]))  # Loads the compiled code.
        start = time.perf_counter(), cpu_seconds(me.children()), cpu_seconds([me])
        list(workers.results(function, tasks))
        end = time.perf_counter(), cpu_seconds(me.children()), cpu_seconds([me])
    return [(after - before) / len(tasks) for before, after in zip(start, end, strict=True)]


def main() -> None:
    duel = Duel(tuple(parse_entrant(name, Limits()) for name in ("best", "skilled")))
    weights = load_weights()
    work: dict[str, tuple[Callable[..., Any], list[tuple[Any, ...]]]] = {
        "self-play": (
            play_deals,
            [(weights, weights, Settings(0.8), n, EXAMPLES_A_TASK) for n in range(TASKS)],
        ),
        "arena": (play_deck, [(duel, deck, next(duel.lineups())) for deck in range(TASKS)]),
    }
    sizes = {
        name: (len(pickle.dumps(t[0])), len(pickle.dumps(f(*t[0]))))
        for name, (f, t) in work.items()
    }
    times = {}
    for count in (1, 2):
        options: dict[str, Any] = {
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",
            "threads_per_worker": 1,
        }
        with LocalCluster(n_workers=count, **options) as cluster:  # type: ignore[no-untyped-call]
            for name, (function, tasks) in work.items():
                times[name, count] = measure(cluster.scheduler_address, function, tasks)
    for name, (sent, returned) in sizes.items():
        one, two = times[name, 1], times[name, 2]
        print(
            f"{name}: {sent:,} bytes out, {returned:,} back; {one[1]:.3f} s of a worker and "
            f"{one[2]:.3f} s of the caller and scheduler. Two workers, of twice one: "
            f"{one[0] / two[0] / 2:.2f} by the clock, {sum(one[1:]) / sum(two[1:]):.2f} by CPU time"
        )


if __name__ == "__main__":
    main()
