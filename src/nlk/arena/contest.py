"""What a duel and a tournament have in common: who plays, and under what conditions."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

from nlk.arena.entrants import Entrant
from nlk.arena.lineups import Lineup
from nlk.arena.networks import Network, network_of
from nlk.bots.outside import TIMEOUT
from nlk.rules import HouseRules
from nlk.rules.house_rules import DEFAULT_RULES


@dataclass(frozen=True)
class Contest(ABC):
    """All that a worker needs to play a deck.

    Attributes:
        entrants: The bots.
        players: The seats at the table.
        rules: The house rules.
        seed: Decides the decks.
        timeout: The seconds after which a bot counts as hung.
        names: What reports call each bot. By default it is what the user wrote.
        networks: Each bot's network, if it has one, as it was when the contest was set up.
        run: Tells this run from others on a worker that outlasts it.
    """

    entrants: tuple[Entrant, ...]
    players: int = 4
    rules: HouseRules = DEFAULT_RULES
    seed: int = 0
    timeout: float = TIMEOUT
    names: tuple[str, ...] = ()
    networks: tuple[Network | None, ...] = ()
    run: str = field(default_factory=secrets.token_hex, compare=False)

    def __post_init__(self) -> None:
        if not self.names:
            object.__setattr__(self, "names", tuple(entrant.spec for entrant in self.entrants))
        if not self.networks:
            object.__setattr__(self, "networks", tuple(map(network_of, self.entrants)))

    @property
    def needs_engine(self) -> bool:
        return any(entrant.needs_engine for entrant in self.entrants)

    @abstractmethod
    def lineups(self) -> Iterator[list[Lineup]]:
        """For deck after deck, the lineups that play it."""

    @abstractmethod
    def fair_losses(self, bot: int) -> int:
        """How many of a deck's deals an average player would lose in this bot's place."""

    @abstractmethod
    def deals_played(self, bot: int) -> int:
        """How many of a deck's deals this bot plays in."""
