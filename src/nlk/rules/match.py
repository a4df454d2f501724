"""A match: deal after deal among the same players (rules 3 and 16)."""

from dataclasses import dataclass, replace

from nlk.rules.arguments import Randomness
from nlk.rules.cards import full_deck
from nlk.rules.codes import Setup
from nlk.rules.deal import Deal
from nlk.rules.errors import BadSetup
from nlk.rules.house_rules import DEFAULT_RULES, HouseRules, check_rules


@dataclass(frozen=True, slots=True)
class Match:
    """Deal after deal among the same players. It knows who deals next, and counts the losses.

    Attributes:
        players: The number of seats, from 4 to 9.
        rules: The house rules of every deal.
        deals: The deals in order. All but the last are finished.

    Raises:
        BadSetup: If ``players`` or ``rules`` is not valid.

    Examples:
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
        check_rules(self.rules)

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
        """How many deals were drawn."""
        return sum(deal.result.loser is None for deal in self.deals if deal.result)

    def next_deal(self, rng: Randomness = None) -> Deal:
        """A fresh deal by the right dealer. Play it, then :meth:`add` it.

        Args:
            rng: A seed or a ``random.Random``. Without it, the system's randomness is used.

        Raises:
            BadSetup: If ``rng`` is something else.
        """
        return Deal.shuffled(self.players, rng, dealer=self.next_dealer, rules=self.rules)

    def add(self, deal: Deal) -> "Match":
        """The match with one more deal, finished or not.

        Raises:
            BadSetup: If the last deal is unfinished, or this one has other players, other house
                rules or the wrong dealer.
        """
        if self.deals and not self.deals[-1].result:
            raise BadSetup(Setup.UNFINISHED_DEAL, deal=len(self.deals))
        if (deal.position.players, deal.position.rules) != (self.players, self.rules):
            raise BadSetup(Setup.OTHER_MATCH)
        if None not in (deal.dealer, self.next_dealer) and deal.dealer != self.next_dealer:
            raise BadSetup(Setup.WRONG_DEALER, dealer=self.next_dealer, seat=deal.dealer)
        return replace(self, deals=(*self.deals, deal))
