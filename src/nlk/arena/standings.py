"""The running totals of an arena, and the report made from them."""

from collections import Counter
from typing import Any

from nlk.arena.duel import DeckResult, Duel, Score
from nlk.arena.statistics import Z_AFTER_TEST, Sample, Verdict, Z
from nlk.record.positions import rules_to_json

REPORT_VERSION = 1


class Standings:
    """The totals of the decks that a duel has played so far.

    With a ``gain``, ``verdict`` tests whether the first entrant's loss share is that far below 1.
    """

    def __init__(self, duel: Duel, gain: float | None = None) -> None:
        self.duel, self._gain = duel, gain
        self._seats = Counter(duel.lineup)
        self.shares = [Sample(duel.players / self._seats[i]) for i in range(len(duel.entrants))]
        self._totals = DeckResult([Score() for _ in duel.entrants])

    @property
    def decks(self) -> int:
        return self.shares[0].decks

    @property
    def verdict(self) -> Verdict | None:
        return self.shares[0].verdict(self._gain) if self._gain else None

    def add(self, deck: DeckResult) -> None:
        self._totals.draws += deck.draws
        self._totals.moves += deck.moves
        for index, (total, score) in enumerate(zip(self._totals.scores, deck.scores, strict=True)):
            # A seat's fair share of a deck's deals is exactly one loss.
            self.shares[index].add(score.losses / self._seats[index])
            total.choices += score.choices
            total.seconds += score.seconds
            total.longest = max(total.longest, score.longest)
            total.failures = dict(Counter(total.failures) + Counter(score.failures))

    def report(self) -> dict[str, Any]:
        duel, deals = self.duel, self.decks * self.duel.players
        return {
            "version": REPORT_VERSION,
            "players": duel.players,
            "rules": rules_to_json(duel.rules),
            "seed": duel.seed,
            "decks": self.decks,
            "deals": deals,
            "draws": self._totals.draws,
            "moves_a_deal": round(self._totals.moves / deals, 1),
            "verdict": (self.verdict or "undecided") if self._gain else None,
            "bots": [self._row(index) for index in range(len(duel.entrants))],
        }

    def _row(self, index: int) -> dict[str, Any]:
        share, total = self.shares[index], self._totals.scores[index]
        low, high = share.interval(Z_AFTER_TEST if self._gain else Z)
        return {
            "bot": self.duel.entrants[index].spec,
            "seats": self._seats[index],
            "loss_share": round(share.mean, 4),
            "low": round(low, 4),
            "high": round(high, 4),
            "ms_a_move": round(1000 * total.seconds / max(total.choices, 1), 3),
            "longest_ms": round(1000 * total.longest, 1),
            "failures": total.failures,
        }
