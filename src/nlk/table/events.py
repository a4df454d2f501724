"""What has happened at a table, said once for everyone who must follow it."""

from dataclasses import dataclass

from nlk.record import Record
from nlk.rules import Deal
from nlk.table.rounds import Round


@dataclass(frozen=True, slots=True)
class DealEnded:
    """A deal was lost, conceded or drawn. The tally counts it, and storage keeps its record.

    An abandoned deal has no such end, and so counts for nobody.
    """

    round: Round
    deal: Deal

    @property
    def loser(self) -> int | None:
        """The seat that lost, or ``None`` after a draw."""
        assert self.deal.result
        return self.deal.result.loser

    @property
    def record(self) -> Record:
        return self.round.record(self.deal)


@dataclass(frozen=True, slots=True)
class MovesUndone:
    """All moves after the first ``kept`` were taken back."""

    kept: int


Event = DealEnded | MovesUndone
