"""The running totals of a contest, and a duel's report."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from nlk.arena.contest import Contest
from nlk.arena.duel import Duel
from nlk.arena.reports import DUEL_VERSION, BotRow, DuelReport, Report
from nlk.arena.results import DeckResult, Score
from nlk.arena.statistics import Z_AFTER_TEST, Sample, Verdict, Z
from nlk.record.positions import rules_to_json
from nlk.rules import NlkError

R = TypeVar("R", bound=Report, covariant=True)


class NoScore(NlkError):
    """``greedy`` made most of a bot's choices, so the run measures nothing."""


class Totals(ABC, Generic[R]):
    """The totals of the decks that a contest has played so far."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        bots = range(len(contest.entrants))
        self._fair = [contest.fair_losses(bot) for bot in bots]
        self.shares = [Sample(contest.deals_played(bot) / self._fair[bot]) for bot in bots]
        self._totals = DeckResult([Score() for _ in bots])

    @property
    def decks(self) -> int:
        return self.shares[0].decks

    @property
    def verdict(self) -> Verdict | None:
        """The finding that ends the run early, once there is one."""
        return None

    @property
    def state(self) -> str:
        """A few words for a progress bar."""
        return "Playing"

    @property
    def all_have_moved(self) -> bool:
        return not any(total.never_moved for total in self._totals.scores)

    @property
    def can_report(self) -> bool:
        return self.decks > 0 and not any(total.is_mostly_greedys for total in self._totals.scores)

    def add(self, deck: DeckResult) -> None:
        self._totals.draws += deck.draws
        self._totals.moves += deck.moves
        for bot, score in enumerate(deck.scores):
            self.shares[bot].add(score.losses / self._fair[bot])
            self._totals.scores[bot].add(score)

    def check_scores(self) -> None:
        """Raise a :class:`NoScore` if ``greedy`` made most of any bot's choices."""
        faults = [
            _why_no_score(name, total)
            for name, total in zip(self.contest.names, self._totals.scores, strict=True)
            if total.is_mostly_greedys
        ]
        if faults:
            raise NoScore("\n".join(dict.fromkeys(faults)))

    @abstractmethod
    def report(self) -> R: ...

    def _heading(self, version: int, deals: int) -> Report:
        self.check_scores()
        return {
            "version": version,
            "players": self.contest.players,
            "rules": rules_to_json(self.contest.rules),
            "seed": self.contest.seed,
            "decks": self.decks,
            "deals": deals,
            "draws": self._totals.draws,
            "moves_a_deal": round(self._totals.moves / deals, 1),
        }

    def _row(self, bot: int, z: float = Z) -> BotRow:
        share, total = self.shares[bot], self._totals.scores[bot]
        low, high = share.interval(z)
        return {
            "bot": self.contest.names[bot],
            "loss_share": round(share.mean, 4),
            "low": round(low, 4),
            "high": round(high, 4),
            "ms_a_move": round(1000 * total.seconds / max(total.choices, 1), 3),
            "longest_ms": round(1000 * total.longest, 1),
            "failures": dict(total.failures),
            "replaced_share": round(total.replaced_share, 4),
        }


def _why_no_score(name: str, total: Score) -> str:
    first_fault = next(iter(total.failures))
    if total.never_moved:
        return f"{name} never moved, and gets no score: it {first_fault}"
    share = f"{total.replaced_share:.0%}"
    return f"{name} gets no score, as greedy made {share} of its choices: it {first_fault}"


class Standings(Totals[DuelReport]):
    """A duel's totals.

    With a ``gain``, ``verdict`` tests whether the first entrant's loss share is that far below 1.
    """

    def __init__(self, duel: Duel, gain: float | None = None) -> None:
        super().__init__(duel)
        self._gain = gain

    @property
    def verdict(self) -> Verdict | None:
        return self.shares[0].verdict(self._gain) if self._gain else None

    @property
    def state(self) -> str:
        return f"Loss share {self.shares[0].mean:.2f}"

    def report(self) -> DuelReport:
        z = Z_AFTER_TEST if self._gain else Z
        return {
            **self._heading(DUEL_VERSION, self.decks * self.contest.players),
            "verdict": (self.verdict or "undecided") if self._gain else None,
            # Each seat's fair share of a deck's deals is exactly one loss.
            "bots": [{**self._row(bot, z), "seats": seats} for bot, seats in enumerate(self._fair)],
        }
