"""An analysis as text: the board, a table of the moves, and their lines."""

from collections.abc import Sequence
from functools import reduce

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from nlk.analysis import MoveAnalysis
from nlk.analysis.sources import Subject
from nlk.display import ALL_SEATS, scene, steps_after
from nlk.languages import Words
from nlk.rules import View
from nlk.rules.house_rules import DEFAULT_RULES
from nlk.terminal.board import show_board
from nlk.terminal.coach import chance_words
from nlk.terminal.narration import Narrator
from nlk.terminal.review import line_step
from nlk.terminal.screen import Wrapped, phrase, say

# Of a longer line only the start is shown. JSON has all of it.
_MOST_MOVES = 10


def show_analysis(
    console: Console, subject: Subject, found: Sequence[MoveAnalysis], words: Words
) -> None:
    view, rules = subject.view, subject.view.position.rules
    seats = range(view.position.players)
    narrator = Narrator(words, subject.names or [words("analyse.seat", seat=n) for n in seats])
    if subject.deal:
        say(console, words("analyse.place", deal=subject.deal, number=len(view.steps) + 1), "bold")
    if rules != DEFAULT_RULES:
        for line in narrator.house_rules(rules):
            say(console, line)
    show_board(console, scene(view, ALL_SEATS), narrator, open_hands=True)

    say(console, "\n" + words("analyse.chances", name=narrator.names[view.turn]), "bold")
    console.print(_table(subject, found, narrator))
    if subject.played:
        move = narrator.move(str(subject.played), scene(view))
        say(console, phrase(words, "analyse.played", move=move), "dim")
    if lines := [(rank, one) for rank, one in enumerate(found, 1) if one.line]:
        say(console, "\n" + words("analyse.lines"), "bold")
        grid = Table.grid(padding=(0, 2))
        grid.add_column(justify="right", style="dim")
        for rank, one in lines:
            grid.add_row(str(rank), Wrapped(_line(view, one, narrator)))
        console.print(Padding(grid, (0, 0, 0, 1), expand=False))


def _table(subject: Subject, found: Sequence[MoveAnalysis], narrator: Narrator) -> Table:
    view, words, now = subject.view, narrator.words, scene(subject.view)
    table = Table(box=None, header_style="dim", pad_edge=False, collapse_padding=True)
    table.add_column(justify="right", no_wrap=True, min_width=2)
    for seat in range(view.position.players):
        mark, style = (">", "bold") if seat == view.turn else ("", "")
        table.add_column(f"{mark}{seat}", justify="right", no_wrap=True, min_width=3, style=style)
    table.add_column(no_wrap=True)
    # Suit signs come last, as Japanese terminals differ on whether they take one cell or two.
    table.add_column(words("analyse.move"))
    is_out = [now["phase"] == 2 and not pile["cards"] for pile in now["piles"]]
    for rank, one in enumerate(found, 1):
        chances = (
            "–" if is_out[seat] else chance_words(share, one.exact or share == 0)
            for seat, share in enumerate(one.loses)
        )
        kind = Text(" " + words("analyse.exact" if one.exact else "analyse.estimate"), "dim")
        move = narrator.move(str(one.move), now).append(" *" * (one.move == subject.played))
        table.add_row(Text(str(rank), "dim"), *chances, kind, move)
    return table


def _line(view: View, found: MoveAnalysis, narrator: Narrator) -> Text:
    end = reduce(View.play, (found.move, *found.line[:_MOST_MOVES]), view)
    steps = [line_step(step, narrator) for step in steps_after(end, len(view.steps))]
    more = [Text("…")] if len(found.line) > _MOST_MOVES else []
    return Text(narrator.words.comma).join([*steps, *more])
