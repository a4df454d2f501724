"""Draw a tournament's ratings and its cross-table."""

import io
import math
import os
from pathlib import Path
from typing import TYPE_CHECKING

from nlk.arena.formats import mark_of, one_line, replaced_percent, size_of
from nlk.arena.reports import TournamentReport, TournamentRow
from nlk.extras import require
from nlk.record.files import write_atomically
from nlk.rules import NlkError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUFFIXES = (".png", ".svg", ".pdf")
_LONGEST_NAME = 40
_COLOUR = "tab:blue"


def check_plot(path: Path) -> None:
    """Refuse a plot that cannot be made, before hours are spent on its tournament."""
    require("plot", "matplotlib")
    if path.suffix.lower() not in _SUFFIXES:
        raise NlkError(f"{path}: a plot's name must end in one of {', '.join(_SUFFIXES)}")
    if not path.parent.is_dir():
        raise NlkError(f"{path}: there is no folder {path.parent}")


def save_plot(report: TournamentReport, path: str | os.PathLike[str]) -> None:
    """Draw the ratings with their intervals, beside the cross-table. It needs the ``plot`` extra.

    Args:
        report: What :func:`run_tournament` returned.
        path: Where to. Its name ends in ``.png``, ``.svg`` or ``.pdf``.

    Raises:
        NlkError: The extra is missing, or the file cannot be written.
    """
    path = Path(path)
    check_plot(path)
    from matplotlib.figure import Figure

    rows = report["bots"]
    side = 1 + 0.45 * max(len(rows), 4)
    figure = Figure(figsize=(7 + side, 0.8 + side), dpi=150, layout="constrained")
    ratings, cross_table = figure.subplots(1, 2, sharey=True, width_ratios=(5, side))
    _draw_ratings(ratings, rows)
    _draw_cross_table(cross_table, rows)
    figure.suptitle(size_of(report))
    if any(row["failures"] for row in rows):
        figure.supxlabel("* The bot failed at times, and greedy moved for it.", fontsize="medium")
    image = io.BytesIO()
    figure.savefig(image, format=path.suffix[1:].lower())
    try:
        write_atomically(path, image.getvalue())
    except OSError as error:
        raise NlkError(f"{path}: cannot save the plot: {error.strerror}") from None


def _draw_ratings(axes: "Axes", rows: list[TournamentRow]) -> None:
    """An interval with no upper end gets an arrow."""
    lowest = min(row["rating_low"] for row in rows)
    highest = max(max(row["rating"], row["rating_high"] or 0) for row in rows)
    beyond = highest + 0.1 * (highest - lowest)
    for place, row in enumerate(rows):
        high = row["rating_high"]
        axes.hlines(place, row["rating_low"], beyond if high is None else high, _COLOUR)
        axes.plot(row["rating"], place, "o", color=_COLOUR)
        if high is None:
            axes.plot(beyond, place, ">", color=_COLOUR)
    labels = [_label(row, rank) for rank, row in enumerate(rows, 1)]
    axes.set_yticks(range(len(rows)), labels, parse_math=False)
    axes.axvline(0, color="black", linewidth=0.5)
    axes.grid(axis="x", alpha=0.3)
    axes.set_xlabel("rating, with its 95% interval")


def _draw_cross_table(axes: "Axes", rows: list[TournamentRow]) -> None:
    scores = [[math.nan for _ in rows] for _ in rows]
    for y, row in enumerate(rows):
        for x, other in enumerate(rows):
            if x != y and (score := row["against"][other["bot"]]["score"]) is not None:
                scores[y][x] = score
                axes.text(x, y, f"{score:.0%}", ha="center", va="center", fontsize=8)
    # The scale is wider than the scores, so that black text can be read on every cell.
    axes.imshow(scores, cmap="RdBu", vmin=-0.4, vmax=1.4, aspect="auto")
    axes.set_xticks(range(len(rows)), [str(rank) for rank in range(1, len(rows) + 1)])
    axes.set_xlabel("the column's part of the two bots' losses")


def _label(row: TournamentRow, rank: int) -> str:
    name = f"{_shortened(row['bot'])}{mark_of(row)}   {rank}"
    return f"{name}\n{replaced_percent(row)} by greedy" if row["failures"] else name


def _shortened(name: str) -> str:
    return one_line(name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :])
