"""What comes of a deck. A journal stores these under their fields' names."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nlk.bots import BotFailure


@dataclass
class Score:
    """One entrant's figures.

    Attributes:
        losses: Its shares of the loss, summed over its seats and the deals.
        choices: Its moves that were not forced. Only those are timed.
        seconds: Their total time.
        longest: The seconds that the slowest of them took.
        failures: How many moves ``greedy`` made in its place, by the reason.
    """

    losses: float = 0
    choices: int = 0
    seconds: float = 0
    longest: float = 0
    failures: dict[str, int] = field(default_factory=dict)

    @property
    def never_moved(self) -> bool:
        """Whether it was asked, and ``greedy`` had to make every one of its moves."""
        return bool(self.failures) and not self.choices

    @property
    def replaced(self) -> int:
        """How many choices ``greedy`` made in its place."""
        return sum(self.failures.values())

    @property
    def replaced_share(self) -> float:
        return self.replaced / max(self.replaced + self.choices, 1)

    @property
    def is_mostly_greedys(self) -> bool:
        return self.replaced > self.choices

    def add(self, other: "Score") -> None:
        self.losses += other.losses
        self.choices += other.choices
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)
        for reason, times in other.failures.items():
            self.failures[reason] = self.failures.get(reason, 0) + times


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one deal ended.

    Attributes:
        lineup: The bot in each seat.
        losers: The seats that share the loss: one, or all holders of a drawn deal.
        cards_left: How many cards they still held.
    """

    lineup: Sequence[int]
    losers: Sequence[int]
    cards_left: int = 0

    @property
    def loser(self) -> int | None:
        """The bot that lost, unless the deal was drawn."""
        return self.lineup[self.losers[0]] if len(self.losers) == 1 else None


@dataclass
class DeckResult:
    """One deck's deals.

    Attributes:
        scores: Each entrant's.
        draws: How many of the deals were drawn.
        moves: Their total of moves.
        outcomes: How each ended. Only a tournament's journal keeps them.
        records: Each one's record as text, if they were asked for. No journal keeps them.
        faults: What went wrong, with the entrant's index. No journal keeps them.
    """

    scores: list[Score]
    draws: int = 0
    moves: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    records: list[str] = field(default_factory=list)
    faults: list[tuple[int, BotFailure]] = field(default_factory=list)

    def went_like(self, other: "DeckResult") -> bool:
        """Whether it had as many moves, and the same losers with as many cards left."""

        def endings(deck: DeckResult) -> list[tuple[int, ...]]:
            return [(deal.cards_left, *deal.losers) for deal in deck.outcomes]

        return self.moves == other.moves and endings(self) == endings(other)
