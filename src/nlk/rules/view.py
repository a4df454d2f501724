"""A deal as everyone at the table has seen it, and the rules that depend on its past (15, 16)."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nlk.rules.cards import Card
from nlk.rules.collecting import Collecting
from nlk.rules.errors import IllegalMove, Refusal
from nlk.rules.moves import Draw, Move, Take, parse_move
from nlk.rules.persistent import Bag, Trail
from nlk.rules.picture import as_html
from nlk.rules.result import Ending, Result
from nlk.rules.shedding import Shedding

Position = Collecting | Shedding

REPETITION_LIMIT = 3
MOVE_LIMIT = 10_000

# The positions that may come back: the first, the number of steps before it, and all of them.
_Past = tuple[Position, int, Bag]
_NOTHING_SEEN = Bag()


class Step(NamedTuple):
    """A move that was made, with what an onlooker saw of it."""

    seat: int
    move: Move
    card: Card  # The card that was drawn, kept, given, played or taken.
    began_shedding: bool = False
    set_aside: tuple[Card, ...] = ()
    went_out: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """All that has been shown in a deal, and so all that a bot may know.

    Make one with :meth:`at`, or take a deal's ``view``. It has no talon order, so draws are named.

    >>> stacks = tuple((Card.parse(card),) for card in ("7h", "Ks", "9c", "Qd"))
    >>> view = View.at(Collecting(stacks, turn=0)).play("draw:Tc")
    >>> [str(move) for move in view.legal_moves()]
    ['give:2', 'keep']
    """

    start: Position
    position: Position
    steps: Trail[Step]
    result: Result | None
    repetitions: int  # How often the position has stood, this time included.
    shedding_moves: int
    _past: _Past | None = field(compare=False, repr=False)

    @staticmethod
    def at(position: Position) -> "View":
        """Start from a position, which is checked. Repetitions and moves count from here."""
        position.check()
        return _arrive(position, position, Trail(), 0, None)

    @property
    def turn(self) -> int:
        return self.position.turn

    def legal_moves(self) -> list[Move]:
        return [] if self.result else self.position.legal_moves()

    def recent(self) -> tuple[Position, list[Move]]:
        """An earlier position and the moves since: all that the repetition rule needs to know."""
        anchor, index, _ = self._past or (self.position, len(self.steps), None)
        return anchor, [step.move for step in self.steps[index:]]

    def play(self, move: Move | str) -> "View":
        """The view after a move. Raises :class:`IllegalMove` if the rules refuse it."""
        if isinstance(move, str):
            move = parse_move(move)
        if self.result:
            raise IllegalMove(Refusal.DEAL_OVER)
        before = self.position
        after = before.play(move)
        step = _describe(before, move, after)
        moves = self.shedding_moves + isinstance(before, Shedding)
        # Cards that were set aside never return, so no earlier position can either.
        past = None if step.set_aside else self._past
        return _arrive(self.start, after, self.steps.then(step), moves, past)

    def _repr_html_(self) -> str:
        return as_html(self.position)

    def concede(self, seat: int) -> "View":
        """End the deal as a loss for a player who is still in it."""
        if self.result:
            raise IllegalMove(Refusal.DEAL_OVER)
        if not 0 <= seat < self.position.players:
            raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
        if isinstance(self.position, Shedding) and not self.position.hands[seat]:
            raise IllegalMove(Refusal.ALREADY_OUT, seat=str(seat))
        return replace(self, result=Result(Ending.CONCEDED, (seat,)))


def _arrive(
    start: Position, position: Position, steps: Trail[Step], moves: int, past: _Past | None
) -> View:
    """``past`` is ``None`` if no earlier position can come back."""
    if isinstance(position, Collecting):
        return View(start, position, steps, None, 1, moves, None)
    anchor, index, seen = past or (position, len(steps), _NOTHING_SEEN)
    seen, repetitions = seen.add(position.repetition_key)
    result = _judge(position, repetitions, moves)
    return View(start, position, steps, result, repetitions, moves, (anchor, index, seen))


def _judge(position: Shedding, repetitions: int, moves: int) -> Result | None:
    """Rules 15 and 16. A loss outranks a draw on the same move."""
    if position.loser is not None:
        ending = Ending.LAST_HOLDER
    elif repetitions >= REPETITION_LIMIT:
        ending = Ending.REPETITION
    elif moves >= MOVE_LIMIT:
        ending = Ending.MOVE_LIMIT
    else:
        return None
    return Result(ending, tuple(position.holders))


def _describe(before: Position, move: Move, after: Position) -> Step:
    seat = before.turn
    if isinstance(before, Collecting):
        card = move.card if isinstance(move, Draw) else before.card_to_give
        assert card
        return Step(seat, move, card, began_shedding=isinstance(after, Shedding))
    if isinstance(move, Take):
        assert before.card_to_take
        return Step(seat, move, before.card_to_take)
    assert isinstance(move, Card)
    assert isinstance(after, Shedding)
    set_aside = () if after.table else (*before.table, move)
    return Step(seat, move, move, False, set_aside, not after.hands[seat])
