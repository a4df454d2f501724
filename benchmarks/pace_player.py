"""The pace benchmark's player: it goes from the front page through a deal, and notes its times.

Its choices are those of the ``casual`` bot, made here from the moves that the page has heard of.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Page

from benchmarks.pace_figures import CHOICE_SECONDS, FORCED_SECONDS, OwnMove, TimedDeal
from nlk import Card, View, make_bot
from nlk.rules import Collecting

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8").rstrip().removesuffix(";")
_LONGEST_DEAL = 1800  # Seconds.


@dataclass
class Side:
    """A version of nlk that is being served. ``plays_forced`` says that its page does so."""

    name: str
    url: str
    texts: dict[str, str]
    plays_forced: bool = False
    # Tables are opened one at a time, since their order decides their cards.
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)


def notation(step: dict[str, Any]) -> str:
    kind, card = step["kind"], step["card"]
    moves = {"play": card, "draw": f"draw:{card}", "give": f"give:{step['to']}"}
    return str(moves.get(kind, kind))


class Memory:
    """The deal as the page has heard of it."""

    def __init__(self) -> None:
        self._view: View | None = None

    def choose(self, first: dict[str, Any], steps: list[dict[str, Any]]) -> str:
        if not self._view:
            assert first["step"] == 0, "the page missed the start of the deal"
            stacks = tuple((Card.parse(pile["top"]),) for pile in first["piles"])
            self._view = View.at(Collecting(stacks, first["turn"]))
        for step in steps[len(self._view.steps) :]:
            self._view = self._view.play(notation(step))
        return str(make_bot("casual").choose(self._view))


@asynccontextmanager
async def at_a_table(browser: Browser, side: Side, seats: int, leaves: bool) -> AsyncIterator[Page]:
    """A new visitor with a phone, who changes nothing but the seats and leaves the cut alone."""
    habits = {
        "forcedSeconds": FORCED_SECONDS,
        "choiceSeconds": CHOICE_SECONDS,
        "leavesForced": leaves,
        "nextDeal": side.texts["next_deal"],
    }
    async with side.opening:
        context = await browser.new_context(
            viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True, locale="en"
        )
        await context.expose_function("chooseMove", Memory().choose)
        await context.add_init_script(f"({_SCRIPT})({json.dumps(habits)})")
        page = await context.new_page()
        await page.goto(side.url)
        await page.get_by_label(side.texts["setting.seats"]).select_option(str(seats))
        await page.get_by_role("button", name=side.texts["home.bots"]).tap()
        await page.wait_for_url(re.compile("/t/"))
    async with context:
        yield page


async def plays_forced_moves(browser: Browser, side: Side) -> bool:
    """Whether the page makes a forced move that is left alone."""
    async with at_a_table(browser, side, 4, leaves=True) as page:
        made = "() => [...ownMoves.values()].find((move) => move.forced && move.made)"
        while not (move := await page.evaluate(made)):
            await asyncio.sleep(0.2)
        return not move["tapped"]


async def play_deal(browser: Browser, side: Side, seats: int) -> TimedDeal:
    async with at_a_table(browser, side, seats, leaves=side.plays_forced) as page:
        played = await asyncio.wait_for(page.evaluate("playedDeal"), _LONGEST_DEAL)
    own = [
        OwnMove(m["step"], m["forced"], m["tapped"], m.get("offered", m["made"]), m["made"])
        for m in played["moves"]
    ]
    return TimedDeal(played["seconds"], own, [notation(step) for step in played["steps"]])
