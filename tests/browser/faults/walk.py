"""A walk: what someone does on a page, step by step, and what they must then see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from playwright.sync_api import Page

Action = Callable[[Page], object]
Sight = str | Callable[[Page], object]
"""A Playwright selector of something visible, or a function that looks without waiting."""


def nothing(_page):
    pass


def key(selector):
    """Presses a control by keyboard, so that no press is taken for half of a double tap."""
    return lambda page: page.locator(selector).filter(visible=True).last.press("Enter")


def press(name):
    """Presses the button with this name."""
    return key(f'role=button[name="{name}"]')


@dataclass
class Step:
    """One gesture, and its outcome.

    Attributes:
        name: For the report.
        do: The gesture. It must not wait for an answer, since that may be held back.
        shows: What proves that the step is done. It must not hold before the step.
        resumes: What a second tab at the same address must show now. By default, the same.
        hasty: Whether it may be done while an earlier step still waits for an answer.
        twice: Whether it is done again while its answer is late, which must do no harm.
        again: Whether it is done again after an alert. If not, the page must recover by
            itself or offer "Try again".
    """

    name: str
    do: Action
    shows: Sight
    resumes: Sight | None = None
    hasty: bool = False
    twice: bool = False
    again: bool = False


@dataclass
class Walk:
    """Steps from an address. The first is usually ``Step("open", nothing, ...)``.

    Attributes:
        path: Where it begins, in a browser that has stored nothing.
        steps: What is done there.
        stored: What the browser remembers before that, by the name after ``nlk.1.``.
        prepare: Anything else that comes first. It gets a page of the server, with no faults.
        never: Texts that must not appear at any moment, in any tab.
        meddle: What is done in the second tab once the first has gone on to the end.
        check: Asserts at the end, on the first tab, that nothing is lost, wrong or doubled.
        asks_server: Whether the page needs the API. If not, CI's sample fails its files instead.
        options: For the browser's context, such as ``timezone_id``.
    """

    path: str
    steps: Sequence[Step]
    stored: dict = field(default_factory=dict)
    prepare: Action | None = None
    never: Sequence[str] = ()
    meddle: Action = nothing
    check: Action = nothing
    asks_server: bool = True
    options: dict = field(default_factory=dict)
