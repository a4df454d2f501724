"""Ratings on the Elo scale, from deals that have one loser among many.

The model is Luce's, which extends Bradley and Terry's to more than two: each bot has a *weakness*,
and a seat's chance to lose is its bot's weakness divided by the table's total. A rating is
``-400 log10`` of the weakness, on a scale where the mean weakness rates 0. The mean rating would
be a poor zero, as one bot that never loses would leave it unknown.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from nlk.arena.results import Outcome
from nlk.arena.statistics import Sample, Z

Matrix = NDArray[np.float64]

_ELO = 400 / math.log(10)
_MAX_STEPS = 200
_TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Rating:
    """A rating with its 95% interval. ``high`` is infinite if the deals set it no bound."""

    value: float
    low: float
    high: float


class Fit:
    """The model, fitted to decks. Every deck must have one deal for each bot."""

    def __init__(self, decks: Sequence[Sequence[Outcome]]) -> None:
        self._decks, self._bots = len(decks), len(decks[0])
        self._seats, self._losses = _tabulate(decks, self._bots)
        self._log_weakness = self._maximise()
        self._covariance = self._sandwich()

    def ratings(self) -> list[Rating]:
        """Each bot's rating. Its interval is found for the bot's odds to lose among all the bots.

        The normal approximation is too narrow where a bot has lost few decks, or nearly all. So
        the interval is at least as wide as the arena's for the bot's own losses. What that adds to
        one bot's doubt moves the scale's zero, so it is added to the others' too.
        """
        bots = range(self._bots)
        weakness = np.exp(self._log_weakness)
        # others[i, j] is bot j's part of the weakness of all but bot i.
        others = weakness * (1 - np.eye(self._bots))
        log_odds = np.log(weakness / others.sum(axis=1))
        others /= others.sum(axis=1, keepdims=True)
        slopes = np.eye(self._bots) - others
        normal = _student(self._decks) * np.sqrt(np.diag(slopes @ self._covariance @ slopes.T))

        own_down, own_up = np.array([self._own_margins(bot) for bot in bots]).T
        extra_down, extra_up = np.sqrt(np.maximum(np.square([own_down, own_up]) - normal**2, 0))
        # A bot's odds fall as another proves weaker, and rise as another proves stronger.
        fall = np.linalg.norm(np.log1p(others * np.expm1(extra_up)), axis=1)
        rise = np.linalg.norm(np.log1p(others * np.expm1(-extra_down)), axis=1)
        least = log_odds - np.maximum(own_down, np.hypot(normal, fall))
        most = log_odds + np.maximum(own_up, np.hypot(normal, rise))
        least[~self._bounded()] = -math.inf
        return [
            Rating(*map(self._rating, odds)) for odds in zip(log_odds, most, least, strict=True)
        ]

    def superiority(self, bot: int, other: int) -> float:
        """The likelihood of superiority (LOS): how sure it is that ``bot`` is the stronger."""
        slope = np.zeros(self._bots)
        slope[[bot, other]] = -1, 1
        error = math.sqrt(slope @ self._covariance @ slope) * _student(self._decks) / Z
        return NormalDist().cdf(float(slope @ self._log_weakness) / error)

    def _rating(self, log_odds: float) -> float:
        return _ELO * float(np.logaddexp(0, -log_odds) - math.log(self._bots))

    def _maximise(self) -> Matrix:
        """Maximise the likelihood by Newton's method."""
        log_weakness = np.zeros(self._bots)
        for _ in range(_MAX_STEPS):
            chances = self._chances(log_weakness)
            step = _inverse(_information(chances)) @ (self._losses - chances).sum(axis=0)
            size = np.abs(step).max()
            log_weakness += step / max(size, 1)
            if size < 1e-7:
                break
        return log_weakness

    def _chances(self, log_weakness: Matrix) -> Matrix:
        weights = self._seats * np.exp(log_weakness)
        chances: Matrix = weights / weights.sum(axis=1, keepdims=True)
        return chances

    def _sandwich(self) -> Matrix:
        """The cluster-robust covariance, which takes a deck, not a deal, as the sample."""
        chances = self._chances(self._log_weakness)
        residuals = (self._losses - chances)[:-1].reshape(self._decks, -1, self._bots).sum(axis=1)
        spread = residuals.T @ residuals * self._decks / max(self._decks - 1, 1)
        bread = _inverse(_information(chances))
        covariance: Matrix = bread @ (spread + _information(chances[-1:])) @ bread
        return covariance

    def _own_margins(self, bot: int) -> tuple[float, float]:
        """How far down and up, in log-odds, the arena's interval of its own losses reaches."""
        deals = int(np.count_nonzero(self._seats[:, bot]))
        sample = Sample(most=1)
        for lost in self._losses[:-1, bot].reshape(self._decks, -1).sum(axis=1):
            sample.add(float(lost) * self._decks / (deals - 1))
        low, high = sample.interval()
        middle = _logit(self._losses[:, bot].sum() / deals)
        return middle - _logit(low), _logit(high) - middle

    def _bounded(self) -> NDArray[np.bool_]:
        """For each bot, whether a chain of losses leads to every other. If not, it has no bound."""
        reached = self._losses[:-1].T @ self._seats[:-1] > 0
        for _ in range(self._bots.bit_length()):
            reached |= reached @ reached
        return np.asarray(reached.all(axis=1))


def _tabulate(decks: Sequence[Sequence[Outcome]], bots: int) -> tuple[Matrix, Matrix]:
    """Each bot's seats and its share of the loss, in a row for each deal.

    The last row is a made-up deal that all the bots drew. It gives a finite rating to one that
    never lost.
    """
    deals = [deal for deck in decks for deal in deck]
    deals.append(Outcome(range(bots), range(bots)))
    seats, losses = np.zeros((2, len(deals), bots))
    for row, deal in enumerate(deals):
        for bot in deal.lineup:
            seats[row, bot] += 1
        for seat in deal.losers:
            losses[row, deal.lineup[seat]] += 1 / len(deal.losers)
    return seats, losses


def _information(chances: Matrix) -> Matrix:
    information: Matrix = np.diag(chances.sum(axis=0)) - chances.T @ chances
    return information


def _inverse(information: Matrix) -> Matrix:
    """Only ratios of weakness are known, so the matrix is singular. This pins their mean log."""
    return np.linalg.inv(information + 1) - 1 / len(information) ** 2


def _student(decks: int) -> float:
    """Student's t for a 95% interval, to first order. With few decks the variance is unsure."""
    return Z + (Z**3 + Z) / (4 * max(decks - 1, 1))


def _logit(p: float) -> float:
    p = min(max(p, _TINY), 1 - _TINY)
    return math.log(p / (1 - p))
