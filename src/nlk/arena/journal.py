"""An arena's finished decks on disk, one JSON line each, so that a stopped run can go on."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nlk import __version__
from nlk.arena.duel import DeckResult, Duel, Score
from nlk.record.files import write_atomically
from nlk.record.positions import rules_to_json
from nlk.rules import HouseRules, NlkError

FORMAT_VERSION = 1


def header(duel: Duel) -> dict[str, Any]:
    """A journal's first line: all that decides a deck's result, which must match to go on."""
    return {
        "format": "nlk-arena",
        "version": FORMAT_VERSION,
        "players": duel.players,
        "rules": rules_to_json(duel.rules),
        "seed": duel.seed,
        "bots": [
            {"bot": entrant.spec, **asdict(entrant.limits), "network": _digest(entrant.network)}
            for entrant in duel.entrants
        ],
    }


def default_name(duel: Duel) -> str:
    text = json.dumps([__version__, header(duel)])
    return hashlib.sha256(text.encode()).hexdigest()[:16] + ".jsonl"


def _digest(path: Path | None) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path else None


class Journal:
    """A duel's journal file, open for adding decks. ``decks`` are those that it already held."""

    def __init__(self, path: Path, duel: Duel) -> None:
        self.path, self.decks = path, list[DeckResult]()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lines = path.read_text("utf-8-sig", "replace").splitlines() if path.exists() else []
            self._read(lines, duel)
            whole = [header(duel), *map(asdict, self.decks)]
            write_atomically(path, "".join(json.dumps(line) + "\n" for line in whole).encode())
        except OSError as error:
            raise NlkError(f"{path}: cannot keep the journal: {error.strerror}") from None

    def append(self, deck: DeckResult) -> None:
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(asdict(deck)) + "\n")
        except OSError as error:
            raise NlkError(f"{self.path}: cannot keep the journal: {error.strerror}") from None

    def _read(self, lines: list[str], duel: Duel) -> None:
        filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        for index, (number, line) in enumerate(filled):
            try:
                data = json.loads(line)
                if index:
                    self.decks.append(_deck(data, len(duel.entrants)))
                elif isinstance(data, dict) and "rules" in data:
                    # A house rule that is newer than the journal was at its default.
                    data["rules"] = rules_to_json(HouseRules()) | data["rules"]
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
                if index and number == filled[-1][0]:
                    return  # Cut off in mid-write. That deck is simply played again.
                raise NlkError(
                    f"{self.path}: line {number} is not from an arena's journal"
                ) from None
            if not index and data != header(duel):
                raise NlkError(f"{self.path} is the journal of other bots, limits, rules or seed")


def _deck(data: Any, entrants: int) -> DeckResult:
    scores = [Score(**score) for score in data["scores"]]
    numbers = [data["draws"], data["moves"]]
    for score in scores:
        numbers += [
            score.losses,
            score.choices,
            score.seconds,
            score.longest,
            *score.failures.values(),
        ]
    if len(scores) != entrants or not all(0 <= number < 1e12 for number in numbers):
        raise ValueError
    return DeckResult(scores, data["draws"], data["moves"])
