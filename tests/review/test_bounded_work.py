"""What a server or a device asks of the coach is bounded, and pauses often, in any position."""

import asyncio
import json
from itertools import pairwise

import pytest

from nlk import Deal, View, engine
from nlk.record import position_from_json
from nlk.review import advise, judge, slices
from nlk.review.budget import finish
from nlk.review.exploring import DealQuestion, exploring
from nlk.review.judging import advising, judging
from nlk.table import coaching, commands
from tests.helpers import FIXTURES, shedding
from tests.table.tables import at

# Far beyond the solver, which therefore spends all that it is given.
HARD = View.at(position_from_json(json.loads((FIXTURES / "twenty-six-each.json").read_text())))


@pytest.fixture
def spent(monkeypatch):
    """The nodes of each call of the engine. The solver is charged its budget, and gives up."""
    calls, backend = [], engine.ready_backend()

    def solve(_position, max_nodes):
        calls.append(max_nodes // engine.SOLVER_NODES_PER_NODE)
        raise engine.BeyondSolver("no answer")

    def counted(function):
        def call(*arguments, **named):
            found = function(*arguments, **named)
            calls.append(found.nodes)
            return found

        return call

    monkeypatch.setattr(backend, "solve", solve)
    for name in ("search", "truncated_playout"):
        monkeypatch.setattr(backend, name, counted(getattr(backend, name)))
    return calls


def asked(kind, **fields):
    command = {"hint": commands.Hint, "prove": commands.Prove}[kind]
    return coaching.thinking_for(at(HARD, "A"), "A", command(type=kind, deal=1, step=0, **fields))


def explored(**question):
    return exploring(Deal.from_position(HARD.position), DealQuestion(0, **question))


@pytest.mark.parametrize(
    ("work", "most_nodes"),
    [
        pytest.param(lambda: advising(HARD), 18_000, id="adviser"),
        pytest.param(lambda: asked("hint"), 18_000, id="hint"),
        pytest.param(lambda: asked("hint", move="Ah"), 115_000, id="warn me"),
        pytest.param(lambda: asked("prove"), 32_000, id="proof"),
        pytest.param(lambda: explored(options=True), 100_000, id="options"),
        pytest.param(lambda: explored(moves=("Ah",), options=True), 20_000, id="one option"),
        pytest.param(lambda: explored(compare=("Ah", "2c")), 35_000, id="comparison"),
    ],
)
def test_the_hardest_position_costs_no_more_than_this(spent, work, most_nodes):
    at_pauses = [0, *(sum(spent) for _ in work()), sum(spent)]
    assert 0 < sum(spent) <= most_nodes
    assert max(after - before for before, after in pairwise(at_pauses)) <= 32_000


def test_a_real_ending_gets_the_same_proved_answers_as_from_the_library():
    view = shedding("7c Ad 9s Qh 8d Ks|8c 9d Ts 7h Kc Js||")
    assert finish(advising(view)) == advise(view)
    assert finish(judging(view, "Qh")) == judge(view, "Qh")
    assert advise(view)["exact"]


def test_without_threads_other_tasks_run_between_slices(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    done = []

    def work(name, pauses):
        for _ in range(pauses):
            yield
        done.append(name)

    async def both():
        await asyncio.gather(*map(slices.finish_on_loop, (work("long", 9), work("short", 2))))

    asyncio.run(both())
    assert done == ["short", "long"]
