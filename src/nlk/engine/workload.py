"""The workload of ``nlk bench``. Its node counts change only if the engine's behaviour does."""

import random
import time
from collections.abc import Callable, Iterator

from nlk.engine.backend import Backend
from nlk.engine.results import Timing
from nlk.kernel.rollouts import random_deals
from nlk.rules import Deal, Shedding, Suit, View, full_deck

_NO_LIMIT = 1 << 62


def bench(backend: Backend, threads: int) -> Iterator[Timing]:
    def rollouts(deals: int, threads: int) -> int:
        return sum(random_deals(players, deals, threads=threads).moves for players in (4, 6, 9))

    rollouts(1, 1)  # Compile before the clock starts.
    yield _timed("Random deals, 1 thread", "moves", lambda: rollouts(6000, 1))
    if threads > 1:
        yield _timed(f"Random deals, {threads} threads", "moves", lambda: rollouts(6000, threads))
    endings, views = list(_endings()), list(_middle_games())
    solutions = (backend.solve(ending, _NO_LIMIT) for ending in endings)
    yield _timed("Solver", "nodes", lambda: sum(solution.nodes for solution in solutions))
    searches = (backend.search(view, 5000, None, None, playing=False) for view in views)
    yield _timed("Search", "nodes", lambda: sum(analysis.nodes for analysis in searches))


def _timed(name: str, unit: str, work: Callable[[], int]) -> Timing:
    start = time.perf_counter()
    return Timing(name, unit, work(), time.perf_counter() - start)


def _endings() -> Iterator[Shedding]:
    rng = random.Random(1)
    for _ in range(10):
        cards = rng.sample(full_deck(4), 24)
        hands = tuple(map(frozenset, (cards[:12], cards[12:], [], [])))
        yield Shedding.at_lead(hands, 0, Suit.HEARTS)


def _middle_games() -> Iterator[View]:
    rng = random.Random(1)
    for players in (4, 6, 9):
        deal = Deal.shuffled(players, rng)
        for _ in range(8):
            for _ in range(20):
                deal = deal.play(rng.choice(deal.legal_moves()))
            yield deal.view
