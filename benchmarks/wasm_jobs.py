"""Work for the engine, which runs as it is both here and on Pyodide."""

import random
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import cycle, islice, product
from typing import Any

from nlk import Deal, engine, make_bot
from nlk.review import review
from nlk.rules import Collecting, HouseRules, Shedding, Suit, View, full_deck
from nlk.rules.house_rules import CHOICES


def _tables(count: int) -> Iterator[tuple[int, HouseRules]]:
    """Every number of seats with every set of house rules, round and round."""
    combinations: Iterator[Any] = product(*CHOICES.values())
    rule_sets = [HouseRules(*values) for values in combinations]
    return islice(cycle(product(range(4, 10), rule_sets)), count)


def choices(count: int) -> list[View]:
    """Positions with a choice to make, from one deal each. A third are of phase 1."""
    rng, bot, views = random.Random(1), make_bot("greedy"), []
    for number, (players, rules) in enumerate(_tables(count)):
        phase = Collecting if (number + number // 24) % 3 == 0 else Shedding
        deal, found = Deal.shuffled(players, rng, rules=rules), []
        while not deal.result and deal.view.shedding_moves < 300:
            if isinstance(deal.position, phase) and len(deal.legal_moves()) > 1:
                found.append(deal.view)
            slips = rng.random() < 0.1
            deal = deal.play(rng.choice(deal.legal_moves()) if slips else bot.choose(deal.view))
        views.append(rng.choice(found))
    return views


def endings(count: int, cards: range) -> list[Shedding]:
    """Two holders, after a third has gone out by leading or at once. Some are in mid-trick."""
    rng, positions = random.Random(1), []
    for players, rules in _tables(count):
        lead, *dealt = rng.sample(full_deck(players), 1 + min(rng.choice(cards), 4 * players + 15))
        hands = [
            [lead] if rng.random() < 0.5 else [],
            dealt[::2],
            dealt[1::2],
            *[[]] * (players - 3),
        ]
        turn = 0 if hands[0] else 1
        position = Shedding.at_lead(tuple(map(frozenset, hands)), turn, Suit.HEARTS, rules)
        positions.append(position.play(lead) if hands[0] else position)
    return positions


def choose_moves(views: Sequence[View], nodes: int) -> list[engine.Analysis]:
    return [engine.choose_move(view, nodes) for view in views]


def evaluate(views: Sequence[View], nodes: int) -> list[engine.Analysis]:
    return [engine.evaluate(view, nodes, solver_nodes=0) for view in views]


def play_out(views: Sequence[View], times: int) -> list[tuple[float, ...]]:
    return [engine.play_out(view, times, seed=-1) for view in views]


def solve(positions: Sequence[Shedding], nodes: int) -> list[engine.Solution | None]:
    """``None`` is for a position that the budget did not solve."""
    solutions: list[engine.Solution | None] = []
    for position in positions:
        try:
            solutions.append(engine.solve(position, nodes))
        except engine.BeyondSolver:
            solutions.append(None)
    return solutions


def play_and_review(players: int) -> tuple[int, int]:
    """A deal among experts. Returns the count of its moves, and of the choices reviewed."""
    deal, bot = Deal.shuffled(players, random.Random(1)), make_bot("expert")
    while not deal.result:
        deal = deal.play(bot.choose(deal.view))
    return len(deal.view.steps), len(review(deal)["choices"])


def attach() -> None:
    """Only on Pyodide."""
    engine.use_webassembly(import_module("host").engine)


def memory() -> list[int]:
    """Only on Pyodide: its own memory, the engine's, and what both made Node's process grow by."""
    return list(import_module("host").memory())
