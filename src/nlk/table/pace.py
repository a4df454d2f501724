"""How long a bot waits before it moves: long enough to follow the deal, and no longer.

A pause is for taking in the move before it. So it is short after a routine move, which stays in
view at its seat anyway, and long after one that changes a player's prospects. It never depends on
the bot's own cards, and so cannot show that a move was forced.
"""

from nlk.rules import Collecting, Draw, Take
from nlk.table import solo
from nlk.table.settings import Pace
from nlk.table.state import Table

_SLOWNESS: dict[Pace, float] = {"slow": 2.5, "normal": 1, "fast": 0.5, "instant": 0}

# Seconds at the normal pace.
_BEFORE_CUT = 0.5
_AFTER_DEALING = 0.8
_AFTER_TRUMP = 1.6
_AFTER_GOING_OUT = 0.9
_AFTER_TRICK = 0.65
_AFTER_PLAY = 0.28
_AFTER_TAKE = 0.2  # The card to beat is still the same.
_AFTER_DRAW = 0.26
_AFTER_PLACING = 0.1  # The card was seen when it was drawn, and now lies on top of a stack.
_AFTER_OWN_MOVE = 0.16  # A lone player knows what they did, and only has to see the card land.
_BOTS_ALONE = 0.08

# Moves that nobody follows one by one share a save and a message, and so a screen draws only once.
_AT_ONCE_SKIPPED = 25
_AT_ONCE_ALONE = 4


def before_cut(table: Table) -> float:
    return _BEFORE_CUT * _SLOWNESS[table.sheet.settings.pace]


def before_move(table: Table) -> float:
    """The seconds from the last move to a bot's."""
    return 0 if solo.is_skipping(table) else _pause(table) * _SLOWNESS[table.sheet.settings.pace]


def moves_at_once(table: Table) -> int:
    """How many bots' moves may be shown together, if another is to follow the last."""
    if solo.is_skipping(table):
        return _AT_ONCE_SKIPPED
    deal = table.deal
    is_routine = deal and not deal.result and not deal.view.steps[-1].went_out
    return _AT_ONCE_ALONE if is_routine and _bots_are_alone(table) else 1


def _pause(table: Table) -> float:
    assert table.deal
    position, steps = table.deal.position, table.deal.view.steps
    if not steps:
        return _AFTER_DEALING
    last = steps[-1]
    if isinstance(position, Collecting):
        return _AFTER_DRAW if isinstance(last.move, Draw) else _AFTER_PLACING
    if _bots_are_alone(table):
        return _BOTS_ALONE
    if last.began_shedding:
        return _AFTER_TRUMP
    if last.went_out:
        return _AFTER_GOING_OUT
    if last.set_aside:
        return _AFTER_TRICK
    if last.seat == table.round.lone_seat:
        return _AFTER_OWN_MOVE
    return _AFTER_TAKE if isinstance(last.move, Take) else _AFTER_PLAY


def _bots_are_alone(table: Table) -> bool:
    """Not yet right after the last person has gone out, so that they have their moment."""
    assert table.deal
    position, steps = table.deal.position, table.deal.view.steps
    if isinstance(position, Collecting):
        return False
    return not any(_is_followed(table, seat) for seat in (steps[-1].seat, *position.holders))


def _is_followed(table: Table, seat: int) -> bool:
    """Whether a person has a stake in this seat: they play it, or watch a bot cover it."""
    return not table.played_by_bot(seat) or table.round.seats[seat].player in table.online
