"""A finished deal as a player's history keeps it, so that the browser need not read records."""

from collections.abc import Collection

from nlk.compat import TypedDict
from nlk.record import Record, to_text
from nlk.rules import IllegalMove, Refusal


class DealFacts(TypedDict):
    """A deal as the player in ``seat`` had it. That is null if several people shared a device.

    ``bots`` has each seat's level, or null for a person. After a draw there is no ``loser``, and
    the seats in ``drawn`` share the loss. ``hints`` and ``covered`` say whether this player had
    hints, and whether a bot moved for them. One ``from_position`` was played on from another deal.
    """

    names: list[str]
    bots: list[str | None]
    seat: int | None
    loser: int | None
    drawn: list[int]
    hints: bool
    undos: int
    covered: bool
    from_position: bool
    record: str


def facts_of(record: Record, seat: int | None) -> DealFacts:
    """Those of a record's first deal."""
    deal, seats = record.match.deals[0], range(record.match.players)
    if seat is not None and seat not in seats:
        raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
    result, steps = deal.result, deal.view.steps
    return DealFacts(
        names=list(record.names),
        bots=[record.bots.get(index) for index in seats],
        seat=seat,
        loser=result.loser if result else None,
        drawn=list(result.losers) if result and result.loser is None else [],
        hints=_concerns(seat, record.hints.get(0, ())),
        undos=record.undos.get(0, 0),
        covered=_concerns(seat, [steps[at].seat for at in record.bot_moves.get(0, ())]),
        from_position=deal.dealer is None,
        record=to_text(record),
    )


def _concerns(seat: int | None, seats: Collection[int]) -> bool:
    """On a shared device, any seat is the player's."""
    return bool(seats) if seat is None else seat in seats
