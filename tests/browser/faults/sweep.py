"""Takes a walk once for each thing that can go wrong on it.

Each request is given each fault in turn, and a second tab is opened after each step. Every time,
the walk must reach its end with no reload but the page's own, and no error on any page.
"""

import json
import random
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import Error

from tests.browser.faults.network import FAULTS, FOR_FILES
from tests.browser.faults.outing import Outing
from tests.browser.person import Person

BUG = "Something went wrong in NLK itself"

_WATCH = Path(__file__).with_name("watch.js").read_text("utf-8").rstrip().removesuffix(";")


def extents(sample):
    """Parametrises a test with ``sample``: so many cases in CI, and all in the exhaustive run."""
    short = pytest.param(sample, id="sample", marks=pytest.mark.long)
    whole = pytest.param(None, id="all", marks=pytest.mark.exhaustive)
    return pytest.mark.parametrize("sample", [short, whole])


class Case(NamedTuple):
    """A fault and its target: a request's number, a module's address or, for a tab, a step's."""

    fault: str | None = None
    target: int | str | None = None
    subject: str = "no fault"

    def __str__(self):
        return f"{self.fault} at {self.target} ({self.subject})" if self.fault else self.subject


def sweep(browser, server, walk, sample=None):
    """Fails with every case that goes wrong. A ``sample`` is seeded, and has each kind."""
    person = Person(browser, script=f"({_WATCH})({json.dumps([BUG, *walk.never])})", **walk.options)
    person.context.on("weberror", lambda thrown: person.errors.append(str(thrown.error)))
    person.context.on("console", lambda message: note(message, person.errors))
    try:
        faultless = Outing(person, server, walk, Case()).take()
        cases = cases_of(walk, faultless.network.requests, faultless.modules)
        chosen = cases if sample is None else spread(cases, sample)
        failures, struck = [], 0
        for case in chosen:
            try:
                network = Outing(person, server, walk, case).take().network
                struck += case.fault == "tab" or network.has_struck
            except (AssertionError, Error) as failure:
                failures.append(f"{case}: {str(failure).splitlines()[0]}")
    finally:
        person.context.close()
    print(f"{len(chosen)} of {len(cases)} cases, {len(failures)} failed")
    assert not failures, "\n".join(failures)
    # A page that polls may make fewer requests than it did the first time.
    assert struck > len(chosen) / 2, "most of the faults met no request"


def note(message, errors):
    expected = ("WebSocket connection", "Failed to load resource")
    if message.type == "error" and not message.text.startswith(expected):
        errors.append(message.text)


def cases_of(walk, requests, modules):
    tabs = [Case("tab", number, step.name) for number, step in enumerate(walk.steps)]
    lost_modules = [Case("module", address, step) for step, address in modules.items()]
    return (
        tabs
        + lost_modules
        + [
            Case(fault, number, request)
            for number, request in enumerate(requests)
            for fault in (FAULTS if "/api/" in request else FOR_FILES)
        ]
    )


def spread(cases, count):
    """So many of the cases, with no fault twice until each has had its turn."""
    rng = random.Random(1)
    kinds = [
        [case for case in cases if case.fault == fault] for fault in ("tab", *FAULTS, "module")
    ]
    ranked = [pair for kind in kinds for pair in enumerate(rng.sample(kind, len(kind)))]
    return [case for _, case in sorted(ranked, key=lambda pair: pair[0])[:count]]
