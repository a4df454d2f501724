"""Show a record: summed up, move by move, or under the reader's control."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from nlk.display import Played, every_view, scene, steps_after
from nlk.languages import Words
from nlk.record import Record
from nlk.rules import Deal, View
from nlk.terminal import keyboard
from nlk.terminal.board import show_board
from nlk.terminal.narration import Narrator
from nlk.terminal.screen import say
from nlk.terminal.vocabulary import IN_A_REPLAY, Vocabulary


def show(console: Console, words: Words, record: Record, indexes: Sequence[int], mode: str) -> None:
    """Show these deals of a record. ``mode`` is ``check``, ``list`` or ``step``."""
    narrator = Narrator(words, record.names)
    players = words("labelled", label=words("players"), value=words.listing(record.names))
    for line in (record.event, record.date, players, *narrator.house_rules(record.match.rules)):
        if line:
            say(console, line)
    for index in indexes:
        deal = record.match.deals[index]
        _heading(console, words, record, index)
        if mode == "list":
            _list(console, deal, narrator)
        elif mode == "step" and not _step_through(console, deal, narrator):
            return
        outcome = scene(deal.view)["result"]
        say(console, narrator.ending(outcome) if outcome else words("replay.unfinished"))
    say(console, "\n" + narrator.tally(record.match))


def _heading(console: Console, words: Words, record: Record, index: int) -> None:
    deal = record.match.deals[index]
    key = "replay.from_position" if deal.dealer is None else "replay.dealt"
    dealer, moves = record.names[deal.dealer or 0], len(deal.view.steps)
    say(console, "\n" + words(key, number=index + 1, name=dealer, count=moves), "bold")
    if index in record.seals:
        say(console, words("replay.fair"))
        console.print(record.seals[index].hash)
    if index in record.undos:
        say(console, words("replay.taken_back", count=record.undos[index]))
    if weak := record.weakened_moves.get(index, ()) + record.replaced_moves.get(index, ()):
        say(console, words("replay.weakened", count=len(weak)))


def _move(console: Console, step: Played, narrator: Narrator) -> None:
    say(console, Text(f"{step['step']:>4}. ") + narrator.step(step))


def _list(console: Console, deal: Deal, narrator: Narrator) -> None:
    show_board(console, scene(View.at(deal.view.start)), narrator, open_hands=True)
    for step in steps_after(deal.view, 0):
        _move(console, step, narrator)
    if not deal.result:
        show_board(console, scene(deal.view), narrator, open_hands=True)


def _step_through(console: Console, deal: Deal, narrator: Narrator) -> bool:
    """False if the reader has had enough."""
    views, steps = every_view(deal.view), steps_after(deal.view, 0)
    at, last, vocabulary = 0, len(steps), Vocabulary(narrator.words)
    while at <= last:
        console.print()
        if at:
            _move(console, steps[at - 1], narrator)
        show_board(console, scene(views[at]), narrator, open_hands=True)
        try:
            typed = keyboard.ask(console, narrator.words("replay.ask"))
        except (EOFError, KeyboardInterrupt):
            console.print()
            return False
        meaning = vocabulary.meaning(typed, IN_A_REPLAY) or typed
        if meaning == "quit":
            return False
        if re.fullmatch("[0-9]+", typed):
            at = min(int(typed), last)
        else:
            at = {"": at + 1, "back": max(at - 1, 0), "end": last, "next": last + 1}.get(
                meaning, at
            )
    return True
