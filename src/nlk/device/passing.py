"""Several people pass one device round: whom it serves just now, and when it draws the curtain.

Phase 1 is played in the open, so there the device lies between them and shows nobody's stack. In
phase 2 a hand shows only after its owner has asked for it, and until someone else is next. What
was revealed is never stored, so a reload comes back behind the curtain.
"""

from nlk.rules import Shedding
from nlk.table.messages import State
from nlk.table.state import Table
from nlk.table.views import Timing, state_for, table_info

_NOBODY = ""


class PassedState(State):
    """A state at a table that is ``passed`` round. The ``curtain`` waits for this seat's owner."""

    passed: bool
    curtain: int | None


def is_passed(table: Table) -> bool:
    return len(table.sheet.members) > 1 or not (table.among_bots or table.sheet.round is None)


def next_person(table: Table) -> int | None:
    """The seat of the person who is to cut or to move, or will be once the bots have moved."""
    if not (current := table.live_round):
        return None
    first = table.deal.turn if table.deal else current.cutter
    seats = [*range(first, len(current.seats)), *range(first)]
    if table.deal and isinstance(position := table.deal.position, Shedding):
        seats = [seat for seat in seats if position.hands[seat]]
    return next((seat for seat in seats if not table.played_by_bot(seat)), None)


def curtain(table: Table, revealed: int | None) -> int | None:
    """The seat whose owner the device waits for, before it shows their hand."""
    seat = next_person(table)
    if not is_passed(table) or seat in (None, revealed) or table.round.open_hands:
        return None
    return seat if _is_shedding(table) else None


def still_revealed(table: Table, revealed: int | None) -> int | None:
    return revealed if _is_shedding(table) and revealed == next_person(table) else None


def holder_key(table: Table) -> str:
    """The key of the person whom the device serves. Between deals, that is the host."""
    seat = next_person(table)
    member = table.member(table.sheet.host if seat is None else table.round.seats[seat].player)
    assert member
    return member.key


def state_on_device(
    table: Table, revealed: int | None, timing: Timing, last_sent: Table | None
) -> State:
    key = holder_key(table)
    if not is_passed(table):
        return state_for(table, key, timing, last_sent)
    waits_for = curtain(table, revealed)
    seat = next_person(table) if waits_for is None else None
    sees_hand = seat is not None and _is_shedding(table)
    state = state_for(table, key if sees_hand else _NOBODY, timing, last_sent)
    info = table_info(table, key)
    # Whoever holds the device may do what a host does.
    info["host"], info["seat"] = info["you"], seat
    state["table"] = info
    return PassedState(**state, passed=True, curtain=waits_for)


def _is_shedding(table: Table) -> bool:
    return table.deal is not None and isinstance(table.deal.position, Shedding)
