"""A tournament's deals as records, in files named after their losers."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nlk.arena.contest import Contest
from nlk.arena.journal_header import MISREAD, difference, header
from nlk.arena.keeping import keeping
from nlk.arena.lineups import Lineup
from nlk.arena.results import DeckResult, Outcome
from nlk.arena.tournament import told_apart
from nlk.record import Record, to_text
from nlk.record.files import write_atomically
from nlk.record.record import MAX_NAME
from nlk.rules import Deal, NlkError

_HEADER = ".nlk-tournament.json"
_FILE = re.compile(r"deck-(?P<deck>\d+)-deal-\d+-.*\.nlk")
_SHORT = MAX_NAME - len(" (100)")


def record_text(
    contest: Contest, deal: Deal, lineup: Lineup, deck: int, number: int, replaced: Sequence[int]
) -> str:
    """The record of a deck's deal, where ``greedy`` made the steps ``replaced``. All from 0."""
    short = _short_names(contest)
    names = tuple(short[bot] for bot in lineup)
    record = replace(
        Record.of(deal, names),
        bots=dict(enumerate(names)),
        event=f"Tournament, deck {deck + 1}, deal {number + 1}",
        replaced_moves={0: tuple(replaced)},
    )
    return to_text(record)


class RecordFolder:
    """The folder for a contest's records. A hidden file in it says whose they are."""

    def __init__(self, path: Path, contest: Contest) -> None:
        self.path = path
        self._slugs = [re.sub(r"\W+", "_", name).strip("_") for name in _short_names(contest)]
        self._found: dict[int, set[Path]] = {}
        with keeping("records", self.path):
            path.mkdir(parents=True, exist_ok=True)
            for file in path.iterdir():
                if name := _FILE.fullmatch(file.name):
                    self._found.setdefault(int(name["deck"]) - 1, set()).add(file)
            if not self._found:
                write_atomically(path / _HEADER, json.dumps(header(contest)).encode())
            elif reason := self._why_foreign(contest):
                advice = "Name another folder, or delete the records in this one."
                raise NlkError(f"{path} holds another tournament's records: {reason}. {advice}")

    def path_of(self, deck: int, number: int, outcome: Outcome) -> Path:
        end = "drawn" if outcome.loser is None else f"lost-by-{self._slugs[outcome.loser]}"
        return self.path / f"deck-{deck + 1:04}-deal-{number + 1}-{end}.nlk"

    def lacks(self, deck: int, result: DeckResult) -> bool:
        """Whether any of the deck's records was missing when the run began."""
        return not self._found.get(deck, set()).issuperset(self._paths(deck, result))

    def keep(self, deck: int, result: DeckResult) -> None:
        """Write a deck's records, in place of those from an earlier run."""
        paths = self._paths(deck, result)
        with keeping("records", self.path):
            for path, text in zip(paths, result.records, strict=True):
                write_atomically(path, text.encode())
            for path in self._found.pop(deck, set()).difference(paths):
                path.unlink(missing_ok=True)

    def _paths(self, deck: int, result: DeckResult) -> list[Path]:
        return [self.path_of(deck, *deal) for deal in enumerate(result.outcomes)]

    def _why_foreign(self, contest: Contest) -> str | None:
        try:
            return difference(json.loads((self.path / _HEADER).read_bytes()), contest)
        except (FileNotFoundError, *MISREAD):
            return f"its {_HEADER}, which says whose they are, is missing or damaged"


def _short_names(contest: Contest) -> tuple[str, ...]:
    """Names that a record can hold. A long command keeps its end, which says the most."""
    plain = ("".join(c if c.isprintable() else "?" for c in name).strip() for name in contest.names)
    return told_apart(name if len(name) <= _SHORT else "…" + name[1 - _SHORT :] for name in plain)
