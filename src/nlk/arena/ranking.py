"""A tournament's totals, and its report: the ratings, the cross-table and the lost deals."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product, zip_longest

from nlk.arena.records import RecordFolder
from nlk.arena.reports import TOURNAMENT_VERSION, LostDeal, Meeting, TournamentReport, TournamentRow
from nlk.arena.results import DeckResult, Outcome
from nlk.arena.standings import Totals
from nlk.arena.tournament import Tournament


class Ranking(Totals[TournamentReport]):
    """With a folder of ``records``, the report lists each bot's lost deals."""

    def __init__(self, tournament: Tournament, records: RecordFolder | None = None) -> None:
        super().__init__(tournament)
        self._records = records
        self._outcomes: list[list[Outcome]] = []
        # By a bot and another: the deals that both played in, and the first one's losses in those.
        self._met = Counter[tuple[int, int]]()
        self._lost: dict[tuple[int, int], float] = {}

    def add(self, deck: DeckResult) -> None:
        super().add(deck)
        self._outcomes.append(deck.outcomes)
        for deal in deck.outcomes:
            present = set(deal.lineup)
            self._met.update(product(present, present))
            for seat, other in product(deal.losers, present):
                pair = deal.lineup[seat], other
                self._lost[pair] = self._lost.get(pair, 0) + 1 / len(deal.losers)

    def report(self) -> TournamentReport:
        from nlk.arena.ratings import Fit  # Late, so that no worker waits for NumPy.

        names = self.contest.names
        heading = self._heading(TOURNAMENT_VERSION, self.decks * len(names))
        fit = Fit(self._outcomes)
        ratings = fit.ratings()
        ranked = sorted(range(len(names)), key=lambda bot: -round(ratings[bot].value, 1))
        rows: list[TournamentRow] = []
        for bot, below in zip_longest(ranked, ranked[1:]):
            rating, others = ratings[bot], (other for other in ranked if other != bot)
            rows.append(
                {
                    **self._row(bot),
                    "rating": _tenths(rating.value),
                    "rating_low": _tenths(rating.low),
                    "rating_high": None if math.isinf(rating.high) else _tenths(rating.high),
                    "superiority": None if below is None else round(fit.superiority(bot, below), 4),
                    "deals": self._met[bot, bot],
                    "losses": round(self._totals.scores[bot].losses, 2),
                    "against": {names[other]: self._meeting(bot, other) for other in others},
                    "lost_deals": sorted(self._lost_by(bot), key=lambda deal: -deal["cards_left"]),
                }
            )
        return {"format": "nlk-tournament", **heading, "bots": rows}

    def _meeting(self, bot: int, other: int) -> Meeting:
        own, theirs = self._lost.get((bot, other), 0), self._lost.get((other, bot), 0)
        score = round(theirs / (own + theirs), 4) if own + theirs else None
        return {"deals": self._met[bot, other], "losses": round(own, 2), "score": score}

    def _lost_by(self, bot: int) -> Iterator[LostDeal]:
        if not self._records:
            return
        for deck, deals in enumerate(self._outcomes):
            for number, deal in enumerate(deals):
                if (
                    deal.loser == bot
                    and (path := self._records.path_of(deck, number, deal)).exists()
                ):
                    yield {
                        "record": str(path),
                        "seat": deal.losers[0],
                        "cards_left": deal.cards_left,
                    }


def _tenths(rating: float) -> float:
    return round(rating, 1) + 0.0  # Adding 0 turns -0.0 into 0.0.
