"""An arena's report as a table, JSON or CSV."""

import csv
import io
import json
from collections.abc import Callable
from typing import Any

from nlk.record.spreadsheets import as_text
from nlk.rules.house_rules import CHOICES

Report = dict[str, Any]

_COLUMNS = ("bot", "seats", "loss_share", "low", "high", "ms_a_move", "longest_ms")
_SHARED = ("players", "decks", "deals", "draws", "verdict")


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def as_table(report: Report) -> str:
    rows = report["bots"]
    width = max(len("Bot"), *(len(row["bot"]) for row in rows))
    lines = [
        "{players} players, {decks:,} decks, {deals:,} deals, {draws:,} drawn, "
        "{moves_a_deal:.0f} moves a deal".format(**report),
        f"{'Bot':<{width}}  Seats  Loss share   95% interval  ms a move",
    ]
    rules = report["rules"].items()
    if changed := [f"{rule}: {value}" for rule, value in rules if value != CHOICES[rule][0]]:
        lines.insert(1, f"House rules: {', '.join(changed)}")
    for row in rows:
        figures = "{seats:7}{loss_share:12.3f}{low:8.3f}–{high:<6.3f}{ms_a_move:11.2f}".format(
            **row
        )
        lines.append(f"{_printable(row['bot']):<{width}}{figures}")
    for row in rows:
        for reason, times in row["failures"].items():
            lines.append(
                _printable(f"{row['bot']} {reason} ({times:,} moves, made by greedy instead)")
            )
    if report["verdict"]:
        lines.append(f"Sequential test of {_printable(rows[0]['bot'])}: {report['verdict']}")
    return "\n".join(lines)


def as_csv(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*_COLUMNS, "failures", *_SHARED])
    for row in report["bots"]:
        cells = row | {"bot": as_text(_printable(row["bot"]))}
        failures = sum(row["failures"].values())
        writer.writerow(
            [*(cells[key] for key in _COLUMNS), failures, *(report[key] for key in _SHARED)]
        )
    return text.getvalue().rstrip("\n")


FORMATS: dict[str, Callable[[Report], str]] = {
    "table": as_table,
    "json": lambda report: json.dumps(report, indent=2),
    "csv": as_csv,
}
