"""A season's standings as a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from datetime import UTC, datetime

from nlk.languages import Words
from nlk.record.spreadsheets import as_text
from nlk.table.messages import Standing
from nlk.table.results import Evening
from nlk.table.standings import standings
from nlk.table.state import Table

# Each column's name for programs, and the key of its heading for people.
_COLUMNS = {
    "season": "season.which",
    "evening": "csv.evening",
    "began": "csv.began",
    "name": "player",
    "bot": "csv.bot",
    "evenings": "csv.evenings",
    "deals": "deals",
    "losses": "losses",
    "losses_under_cover": "csv.covered",
    "fair_share": "season.fair",
    "loss_share": "season.share",
}
_VALUES = {"all": "csv.all", "yes": "csv.yes", "no": "csv.no"}


def to_csv(
    table: Table, evenings: Sequence[Evening], season: int, language: str | None = None
) -> bytes:
    """The season's rows, whose evening is "all", and then each evening's.

    With a language, its headings and fixed words are for people to read.
    Excel takes a file for UTF-8 only if it has a byte order mark.
    """
    keys = _COLUMNS | _VALUES
    words = {name: Words(language)(key) if language else name for name, key in keys.items()}
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(words[column] for column in _COLUMNS)
    rows = standings(table, evenings)
    writer.writerows((season, words["all"], "", *_cells(row, words)) for row in rows)
    for evening in evenings:
        began = datetime.fromtimestamp(evening.began, UTC).astimezone().isoformat(" ", "minutes")
        rows = standings(table, [evening])
        writer.writerows((season, evening.number, began, *_cells(row, words)) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cells(row: Standing, words: dict[str, str]) -> tuple[object, ...]:
    figures = row["evenings"], row["deals"], row["losses"], row["covered"], row["fair"]
    return (as_text(row["name"]), words["yes" if row["bot"] else "no"], *figures, row["share"])
