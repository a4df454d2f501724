"""What has happened at a table, said once for everyone who must follow it."""

from dataclasses import dataclass

from nlk.record import Record
from nlk.rules import Deal
from nlk.table.results import Evening, Lineup
from nlk.table.rounds import Round


@dataclass(frozen=True, slots=True)
class DealEnded:
    """A deal was lost, conceded or drawn. The tally counts it, and storage keeps its record.

    An abandoned deal has no such end, and so counts for nobody.
    """

    round: Round
    deal: Deal
    evening: int

    @property
    def loser(self) -> int | None:
        """The seat that lost, or ``None`` after a draw."""
        assert self.deal.result
        return self.deal.result.loser

    @property
    def lineup(self) -> Lineup:
        """A deal of which someone saw no card is not one of theirs."""
        seats, unseen = self.round.seats, self.round.unseen_seats
        players = tuple("" if at in unseen else seat.player for at, seat in enumerate(seats))
        names = tuple(seat.name for seat in seats)
        return Lineup(self.evening, players, names, self.loser, self.round.undos)

    @property
    def record(self) -> Record:
        return self.round.record(self.deal)


@dataclass(frozen=True, slots=True)
class MovesUndone:
    """All moves after the first ``kept`` were taken back."""

    kept: int


@dataclass(frozen=True, slots=True)
class EveningEnded:
    """Its results are final, and storage keeps them for as long as the table."""

    evening: Evening


Event = DealEnded | MovesUndone | EveningEnded
