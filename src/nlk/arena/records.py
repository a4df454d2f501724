"""A tournament's deals as records, in files named after their losers."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nlk.arena.contest import Contest
from nlk.arena.lineups import Lineup
from nlk.arena.results import DeckResult, Outcome
from nlk.arena.tournament import told_apart
from nlk.record import Record, to_text
from nlk.record.files import write_atomically
from nlk.record.record import MAX_NAME
from nlk.rules import Deal, NlkError
from nlk.rules.errors import count

log = logging.getLogger(__name__)

_FILE = re.compile(r"deck-(?P<deck>\d+)-deal-\d+-.*\.nlk")
_SHORT = MAX_NAME - len(" (100)")


def record_text(contest: Contest, deal: Deal, lineup: Lineup, deck: int, number: int) -> str:
    """The record of a deck's deal. Both are counted from 0."""
    short = _short_names(contest)
    names = tuple(short[bot] for bot in lineup)
    event = f"Tournament, deck {deck + 1}, deal {number + 1}"
    return to_text(replace(Record.of(deal, names), bots=dict(enumerate(names)), event=event))


class RecordFolder:
    """The folder for a contest's records. ``earlier`` are the decks that it goes on from."""

    def __init__(self, path: Path, contest: Contest, earlier: Sequence[DeckResult]) -> None:
        self._path = path
        self._slugs = [re.sub(r"\W+", "_", name).strip("_") for name in _short_names(contest)]
        with self._complaining():
            path.mkdir(parents=True, exist_ok=True)
            self._check(earlier)

    def path_of(self, deck: int, number: int, outcome: Outcome) -> Path:
        end = "drawn" if outcome.loser is None else f"lost-by-{self._slugs[outcome.loser]}"
        return self._path / f"deck-{deck + 1:04}-deal-{number + 1}-{end}.nlk"

    def keep(self, deck: int, result: DeckResult) -> None:
        with self._complaining():
            for path, text in zip(self._paths(deck, result), result.records, strict=True):
                write_atomically(path, text.encode())

    def _paths(self, deck: int, result: DeckResult) -> list[Path]:
        return [self.path_of(deck, *deal) for deal in enumerate(result.outcomes)]

    def _check(self, earlier: Sequence[DeckResult]) -> None:
        """Never mix two tournaments' records, nor overwrite those of a finished one."""
        ours = {path for deck, result in enumerate(earlier) for path in self._paths(deck, result)}
        decks = {
            path: int(name["deck"])
            for path in self._path.iterdir()
            if (name := _FILE.fullmatch(path.name))
        }
        others = decks.keys() - ours
        # A run that was killed may have written the records of one deck more than its journal has.
        if any(not earlier or decks[path] != len(earlier) + 1 for path in others):
            raise NlkError(f"{self._path} holds another tournament's records; name another folder")
        for path in others:
            path.unlink()
        if missing := ours - decks.keys():
            deals = count(len(missing), "deal")
            log.warning("%s has no record of %s from before the stop.", self._path, deals)

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NlkError(f"{self._path}: cannot keep the records: {error.strerror}") from None


def _short_names(contest: Contest) -> tuple[str, ...]:
    """Names that a record can hold. A long command keeps its end, which says the most."""
    plain = ("".join(c if c.isprintable() else "?" for c in name).strip() for name in contest.names)
    return told_apart(name if len(name) <= _SHORT else "…" + name[1 - _SHORT :] for name in plain)
