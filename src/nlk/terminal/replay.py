"""Show a record: summed up, move by move, or under the reader's control."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from nlk.display import every_view
from nlk.record import Record
from nlk.rules import Deal, View
from nlk.rules.errors import count
from nlk.terminal import keyboard, screen
from nlk.terminal.narration import narrate

_PROMPT = "Enter: next, b: back, a number: that move, e: end, n: next deal, q: quit> "


def show(console: Console, record: Record, indexes: Sequence[int], mode: str) -> None:
    """``mode`` is ``check``, ``list`` or ``step``."""
    rules = record.match.rules
    for tag in filter(None, (record.event, record.date)):
        console.print(tag)
    console.print(f"Players: {', '.join(record.names)}")
    console.print(f"House rules: trick {rules.trick}, take {rules.take}")
    for index in indexes:
        deal = record.match.deals[index]
        dealt = (
            "from a position" if deal.dealer is None else f"dealt by {record.names[deal.dealer]}"
        )
        moves = count(len(deal.view.steps), "legal move")
        console.print(f"\nDeal {index + 1}, {dealt}: {moves}.", style="bold")
        if index in record.seals:
            console.print("Fair deal: the deck matches the hash published before the cut:")
            console.print(record.seals[index].hash)
        if mode == "list":
            _board(console, View.at(deal.view.start), record.names)
            for number in range(1, len(deal.view.steps) + 1):
                _move(console, deal, number, record.names)
            if not deal.result:
                _board(console, deal.view, record.names)
        elif mode == "step" and not _step_through(console, deal, record.names):
            return
        console.print(screen.verdict(deal.result, record.names) if deal.result else "Unfinished.")
    console.print("\n" + screen.tally(record.match, record.names))


def _board(console: Console, view: View, names: Sequence[str]) -> None:
    for part in screen.board(view, names, open_hands=True):
        console.print(part)


def _move(console: Console, deal: Deal, number: int, names: Sequence[str]) -> None:
    console.print(Text(f"{number:>4}. ") + narrate(deal.view.steps[number - 1], names))


def _step_through(console: Console, deal: Deal, names: Sequence[str]) -> bool:
    """False if the reader has had enough."""
    views = every_view(deal.view)
    at, last = 0, len(views) - 1
    while at <= last:
        console.print()
        if at:
            _move(console, deal, at, names)
        _board(console, views[at], names)
        try:
            words = keyboard.ask(console, _PROMPT)
        except (EOFError, KeyboardInterrupt):
            console.print()
            return False
        if words in ("q", "quit"):
            return False
        if re.fullmatch("[0-9]+", words):
            at = min(int(words), last)
        else:
            at = {"": at + 1, "b": max(at - 1, 0), "e": last, "n": last + 1}.get(words, at)
    return True
