"""A contest's finished decks on disk, one JSON line each, so that a stopped run can go on."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nlk.arena.contest import Contest
from nlk.arena.journal_header import MISREAD, check_header, header
from nlk.arena.keeping import keeping
from nlk.arena.results import DeckResult, Outcome, Score
from nlk.arena.tournament import Tournament
from nlk.record.files import write_atomically
from nlk.rules import NlkError


class Journal:
    """A contest's journal file, open for adding decks. ``decks`` are those that it already held."""

    def __init__(self, path: Path, contest: Contest) -> None:
        self.path, self.decks = path, list[DeckResult]()
        self._contest, self._has_outcomes = contest, isinstance(contest, Tournament)
        with keeping("journal", self.path):
            path.parent.mkdir(parents=True, exist_ok=True)
            data = path.read_bytes() if path.exists() else b""
            self._read(data.decode(json.detect_encoding(data), "replace").splitlines())
            lines = (self._line(number, deck) for number, deck in enumerate(self.decks))
            write_atomically(path, "".join([json.dumps(header(contest)), "\n", *lines]).encode())
        self.is_empty = not self.decks

    def append(self, number: int, deck: DeckResult) -> None:
        with keeping("journal", self.path), self.path.open("a", encoding="utf-8") as file:
            file.write(self._line(number, deck))
        self.is_empty = False

    def _line(self, number: int, deck: DeckResult) -> str:
        scores = [asdict(score) for score in deck.scores]
        line = {"deck": number, "scores": scores, "draws": deck.draws, "moves": deck.moves}
        if self._has_outcomes:
            line["outcomes"] = [asdict(outcome) for outcome in deck.outcomes]
        return json.dumps(line) + "\n"

    def _read(self, lines: list[str]) -> None:
        filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
        for index, (number, line) in enumerate(filled):
            try:
                data = json.loads(line)
                if index:
                    self._add(data)
                else:  # With no deck after it, another run's header has nothing to lose.
                    check_header(data, self._contest, must_match=len(filled) > 1)
            except NlkError as error:
                raise NlkError(f"{self.path} {error}") from None
            except MISREAD:
                if index and number == filled[-1][0]:
                    return  # Cut off in mid-write. That deck is simply played again.
                raise NlkError(
                    f"{self.path}: line {number} is not from an arena's journal"
                ) from None

    def _add(self, data: Any) -> None:
        number = data.get("deck", len(self.decks))  # Version 1 did not number them.
        if number > len(self.decks):
            raise NlkError(f"is damaged: deck {len(self.decks) + 1} is missing")
        if number < len(self.decks):
            return  # The same command ran twice at once. A deck must count only once.
        deck = DeckResult(
            [Score(**score) for score in data["scores"]], data["draws"], data["moves"]
        )
        if self._has_outcomes:
            deck.outcomes = [Outcome(**outcome) for outcome in data["outcomes"]]
            _check_outcomes(deck.outcomes, self._contest)
        _check_scores(deck, self._contest)
        self.decks.append(deck)


def _check_scores(deck: DeckResult, contest: Contest) -> None:
    numbers: list[float] = [deck.draws, deck.moves]
    for score in deck.scores:
        numbers += [score.losses, score.choices, score.seconds, score.longest]
        numbers += score.failures.values()
    if len(deck.scores) != len(contest.entrants) or not all(0 <= n < 1e12 for n in numbers):
        raise ValueError


def _check_outcomes(outcomes: list[Outcome], contest: Contest) -> None:
    """Every bot must have had every seat once, and each deal must have a loser."""
    bots, seats = list(range(len(contest.entrants))), range(contest.players)
    by_seat = [sorted(held) for held in zip(*(deal.lineup for deal in outcomes), strict=True)]
    if by_seat != [bots for _ in seats]:
        raise ValueError
    for deal in outcomes:
        are_whole = all(type(n) is int for n in (*deal.lineup, *deal.losers, deal.cards_left))
        if not (are_whole and deal.losers and set(deal.losers) <= set(seats)):
            raise ValueError
