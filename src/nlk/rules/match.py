"""A match: deal after deal among the same players (rules 3 and 16)."""

import random
from dataclasses import dataclass, replace

from nlk.rules.cards import full_deck
from nlk.rules.deal import Deal
from nlk.rules.errors import BadSetup
from nlk.rules.house_rules import DEFAULT_RULES, HouseRules


@dataclass(frozen=True, slots=True)
class Match:
    """Deals in order. All but the last are finished.

    >>> match = Match(players=4)
    >>> match = match.add(match.next_deal().concede(2))
    >>> match.losses, match.next_dealer
    ((0, 0, 1, 0), 2)
    """

    players: int
    rules: HouseRules = DEFAULT_RULES
    deals: tuple[Deal, ...] = ()

    def __post_init__(self) -> None:
        full_deck(self.players)

    @property
    def next_dealer(self) -> int | None:
        """The last loser, or after a draw the same dealer. ``None`` if anyone may deal."""
        if not self.deals:
            return None
        last = self.deals[-1]
        loser = last.result.loser if last.result else None
        return last.dealer if loser is None else loser

    @property
    def losses(self) -> tuple[int, ...]:
        """How many deals each seat has lost. Drawn deals are counted apart."""
        losers = [deal.result.loser for deal in self.deals if deal.result]
        return tuple(losers.count(seat) for seat in range(self.players))

    @property
    def draws(self) -> int:
        return sum(deal.result.loser is None for deal in self.deals if deal.result)

    def next_deal(self, rng: random.Random | None = None) -> Deal:
        """A fresh deal by the right dealer. Play it, then :meth:`add` it."""
        return Deal.shuffled(self.players, rng, dealer=self.next_dealer, rules=self.rules)

    def add(self, deal: Deal) -> "Match":
        """The match with one more deal, finished or not."""
        if self.deals and not self.deals[-1].result:
            raise BadSetup(f"deal {len(self.deals)} is not finished")
        if (deal.position.players, deal.position.rules) != (self.players, self.rules):
            raise BadSetup("a deal must have the match's players and house rules")
        if None not in (deal.dealer, self.next_dealer) and deal.dealer != self.next_dealer:
            raise BadSetup(f"seat {self.next_dealer} must deal, not seat {deal.dealer}")
        return replace(self, deals=(*self.deals, deal))
