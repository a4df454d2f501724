"""Takes a walk once for each thing that can go wrong on it.

Each request is given each fault in turn, and a second tab is opened after each step. Every time,
the walk must reach its end with no reload but the page's own, and no error on any page.

That is too long for CI. Its sample has every kind of fault too, but several on one outing.
"""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import Error

from tests.browser.faults.network import FAULTS, FOR_FILES
from tests.browser.faults.outing import Outing, Plan
from tests.browser.person import Person

BUG = "Something went wrong in NLK itself"

_PAGES_MODULE = "*/web/*page*.js"
_WATCH = Path(__file__).with_name("watch.js").read_text("utf-8").rstrip().removesuffix(";")


extents = pytest.mark.parametrize(
    "whole",
    [
        pytest.param(False, id="sample", marks=pytest.mark.long),
        pytest.param(True, id="all", marks=pytest.mark.exhaustive),
    ],
)


def sweep(browser, server, walk, whole):
    person = Person(browser, script=f"({_WATCH})({json.dumps([BUG, *walk.never])})", **walk.options)
    person.context.on("weberror", lambda thrown: person.errors.append(str(thrown.error)))
    person.context.on("console", lambda message: note(message, person.errors))
    try:
        try_cases = try_every_case if whole else try_every_kind
        try_cases(walk, lambda plan: Outing(person, server, walk, plan).take())
    finally:
        person.context.close()


def note(message, errors):
    expected = ("WebSocket connection", "Failed to load resource")
    if message.type == "error" and not message.text.startswith(expected):
        errors.append(message.text)


def try_every_case(walk, take):
    """Fails with every case that goes wrong. With ``-s``, each is listed as it ends."""
    cases, failures, struck = dict(cases_of(walk, take(Plan()))), [], 0
    for number, (name, plan) in enumerate(cases.items(), 1):
        try:
            network, outcome = take(plan).network, "ok"
            struck += plan.tab is not None or bool(network.struck)
        except (AssertionError, Error) as failure:
            outcome = str(failure).splitlines()[0]
            failures.append(f"{name}: {outcome}")
        print(f"{number} of {len(cases)}, {name}: {outcome}", flush=True)
    assert not failures, "\n".join(failures)
    # A page that polls may make fewer requests than it did the first time.
    assert struck > len(cases) / 2, "most of the faults met no request"


def cases_of(walk, faultless):
    """Each case's name and plan."""
    for number, step in enumerate(walk.steps):
        yield f"a tab after step {number} ({step.name})", Plan(tab=number)
    for step, address in faultless.modules.items():
        yield f"a lost module at '{step}'", Plan(module=address)
    for number, request in enumerate(faultless.network.requests):
        for fault in FAULTS if "/api/" in request else FOR_FILES:
            yield f"{fault} at request {number} ({request})", Plan(aim_at(number, fault))


def aim_at(target, fault):
    return lambda number, *_: fault if number == target else None


def try_every_kind(walk, take):
    """Half of the faults meet the first requests, with a second tab. The rest meet later ones."""
    faults = [*(FAULTS if walk.asks_server else FOR_FILES)]
    early = Volley(walk, faults[1::2])
    take(Plan(early, tab=len(walk.steps) // 2))
    late = Volley(walk, faults[::2] + early.faults, spared=min(len(early.seen) // 2, 3))
    second = take(Plan(late, module=_PAGES_MODULE))
    assert "module" in second.network.struck
    while left := late.faults:  # The page made too few requests for them all.
        late = Volley(walk, left)
        assert take(Plan(late)).network.struck, f"no request for {left}"


class Volley:
    """Gives the next of some faults to each new request, after the first few that are ``spared``.

    A request that is made again gets through.
    """

    def __init__(self, walk, faults, spared=0):
        self.faults, self.seen = [*faults], set()
        self._walk, self._spared = walk, spared

    def __call__(self, _number, request, body):
        body = re.sub(rb'"key":"[^"]*"', b"", body)  # Each try to make a table has a new key.
        if ("/api/" in request) != self._walk.asks_server or (request, body) in self.seen:
            return None
        self.seen.add((request, body))
        return self.faults.pop(0) if self.faults and len(self.seen) > self._spared else None
