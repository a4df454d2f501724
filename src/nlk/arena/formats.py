"""A duel's or a tournament's report as a table, JSON or CSV."""

import csv
import io
import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from nlk.arena.reports import BotRow, DuelReport, TournamentReport, TournamentRow
from nlk.languages.wrapping import cell_width
from nlk.record.spreadsheets import as_text
from nlk.rules.house_rules import CHOICES

AnyReport = DuelReport | TournamentReport

_TIMES = ("ms_a_move", "longest_ms")
_DUEL_COLUMNS = ("seats", "loss_share", "low", "high", *_TIMES)
_TOURNAMENT_COLUMNS = (
    *("rating", "rating_low", "rating_high", "superiority"),
    *("deals", "losses", "loss_share", "low", "high", *_TIMES),
)


def to_table(report: AnyReport) -> str:
    """A report as the commands print it."""
    lines = [
        f"{size_of(report)}, {report['draws']:,} drawn, {report['moves_a_deal']:.0f} moves a deal"
    ]
    rules = report["rules"].items()
    if changed := [f"{rule}: {value}" for rule, value in rules if value != CHOICES[rule][0]]:
        lines.append(f"House rules: {', '.join(changed)}")
    failures = [line for row in report["bots"] for line in _failures(row)]
    if "format" in report:
        lines += [*_ratings(report["bots"]), *failures, *_cross_table(report["bots"])]
        lines += _worst_deals(report["bots"])
    else:
        lines += [*_loss_shares(report), *failures]
        if report["verdict"]:
            lines.append(f"Sequential test of {report['bots'][0]['bot']}: {report['verdict']}")
    return "\n".join(map(one_line, lines))


def to_csv(report: AnyReport) -> str:
    """A report as CSV, with a row for each bot. A spreadsheet takes every name for text."""
    if "format" in report:
        rows = [
            _csv_row(row, _TOURNAMENT_COLUMNS) | _csv_scores(row, report) for row in report["bots"]
        ]
        shared: tuple[str, ...] = ("players", "decks", "draws")
    else:
        rows = [_csv_row(row, _DUEL_COLUMNS) for row in report["bots"]]
        shared = ("players", "decks", "deals", "draws", "verdict")
    whole: Mapping[str, object] = report
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(
        [*(as_text(one_line(heading)) for heading in rows[0]), *shared, "replaced_share"]
    )
    for cells, row in zip(rows, report["bots"], strict=True):
        writer.writerow([*cells.values(), *(whole[key] for key in shared), row["replaced_share"]])
    return text.getvalue().rstrip("\n")


FORMATS: dict[str, Callable[[AnyReport], str]] = {
    "table": to_table,
    "json": lambda report: json.dumps(report, indent=2),
    "csv": to_csv,
}


def one_line(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def size_of(report: AnyReport) -> str:
    decks, deals = counted(report["decks"], "deck"), counted(report["deals"], "deal")
    return f"{report['players']} players, {decks}, {deals}"


def mark_of(row: BotRow) -> str:
    """What follows the name of a bot for which ``greedy`` had to move."""
    return " *" if row["failures"] else ""


def replaced_percent(row: BotRow) -> str:
    return f"{row['replaced_share']:.1%}" if row["replaced_share"] >= 0.001 else "under 0.1%"


def _failures(row: BotRow) -> Iterator[str]:
    if total := sum(row["failures"].values()):
        share = replaced_percent(row)
        yield f"* greedy made {share} of the choices of {row['bot']}, {total:,} in all:"
    for reason, times in row["failures"].items():
        yield f"{row['bot']} {reason} ({counted(times, 'move')}, made by greedy instead)"


def _loss_shares(report: DuelReport) -> Iterator[str]:
    heading, *names = _padded(["Bot", *(row["bot"] + mark_of(row) for row in report["bots"])])
    yield f"{heading}  Seats  Loss share   95% interval  ms a move"
    for name, row in zip(names, report["bots"], strict=True):
        figures = "{seats:7}{loss_share:12.3f}{low:8.3f}–{high:<6.3f}{ms_a_move:11.2f}"
        yield name + figures.format(**row)


def _ratings(rows: Sequence[TournamentRow]) -> Iterator[str]:
    heading, *names = _ranked(rows, "Bot")
    yield f"{heading}  Rating   95% interval  Over next  Loss share  ms a move"
    for name, row in zip(names, rows, strict=True):
        high = "∞" if row["rating_high"] is None else _signed(row["rating_high"])
        interval = f"{_signed(row['rating_low']):>7} to {high:>5}"
        sure = _percent(row["superiority"])
        figures = f"{_signed(row['rating']):>7}{interval}{sure:>11}{row['loss_share']:12.3f}"
        yield f"{name}{figures}{row['ms_a_move']:11.2f}"


def _cross_table(rows: Sequence[TournamentRow]) -> Iterator[str]:
    yield ""
    yield "When one of two bots at a table lost, how often it was the column's:"
    heading, *names = _ranked(rows, "")
    yield heading + "".join(f"{rank:6}" for rank in range(1, len(rows) + 1))
    for name, row in zip(names, rows, strict=True):
        meetings = (row["against"].get(other["bot"]) for other in rows)
        scores = ((_percent(meeting["score"]) or "–") if meeting else "·" for meeting in meetings)
        yield name + "".join(f"{score:>6}" for score in scores)


def _worst_deals(rows: Sequence[TournamentRow]) -> Iterator[str]:
    if not any(row["lost_deals"] for row in rows):
        return
    yield ""
    yield "To review the deal that each lost with the most cards left:"
    for name, row in zip(_ranked(rows, "")[1:], rows, strict=True):
        for worst in row["lost_deals"][:1]:
            yield f"{name}  nlk review {_quoted(worst['record'])} --seat {worst['seat']}"


def _csv_row(row: Mapping[str, Any], columns: Sequence[str]) -> dict[str, object]:
    figures = {column: row[column] for column in columns}
    failures = sum(row["failures"].values())
    return {"bot": as_text(one_line(row["bot"])), **figures, "failures": failures}


def _csv_scores(row: TournamentRow, report: TournamentReport) -> dict[str, object]:
    scores = {name: meeting["score"] for name, meeting in row["against"].items()}
    return {f"against {other['bot']}": scores.get(other["bot"]) for other in report["bots"]}


def _ranked(rows: Sequence[TournamentRow], heading: str) -> list[str]:
    names = (f"{rank:2}  {row['bot']}{mark_of(row)}" for rank, row in enumerate(rows, 1))
    return _padded([f"    {heading}", *names])


def _padded(texts: Sequence[str]) -> list[str]:
    lines = [one_line(text) for text in texts]
    width = max(map(cell_width, lines))
    return [line + " " * (width - cell_width(line)) for line in lines]


def _signed(rating: float) -> str:
    return f"{round(rating):+}"


def _percent(part: float | None) -> str:
    return "" if part is None else f"{part:.0%}"


def _quoted(path: str) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
