"""A deal as everyone at the table has seen it, and the rules that depend on its past (15, 16)."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nlk.rules.arguments import check_integer
from nlk.rules.cards import Card
from nlk.rules.codes import Refusal
from nlk.rules.collecting import Collecting
from nlk.rules.errors import IllegalMove
from nlk.rules.moves import Draw, Move, Take, parse_move
from nlk.rules.persistent import PersistentCounter, PersistentList
from nlk.rules.result import Ending, Result
from nlk.rules.shedding import Shedding

Position = Collecting | Shedding
"""Where the cards lie and whose turn it is, in either phase."""

REPETITION_LIMIT = 3
MOVE_LIMIT = 10_000

# The positions that may come back: the first, the number of steps before it, and all of them.
_History = tuple[Position, int, PersistentCounter]
_NO_POSITIONS = PersistentCounter()


class Step(NamedTuple):
    """A move that was made, with what an onlooker saw of it.

    Attributes:
        seat: Who moved.
        move: The move. A draw names its card.
        card: The card that was drawn, kept, given, played or taken.
        began_shedding: Whether it drew the talon's last card, which names trump.
        set_aside: The trick that it completed, if any, bottom card first.
        went_out: Whether it played the seat's last card.
    """

    seat: int
    move: Move
    card: Card
    began_shedding: bool = False
    set_aside: tuple[Card, ...] = ()
    went_out: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """All that has been shown in a deal, and so all that a bot may know.

    Make one with :meth:`at`, or take a deal's ``view``. It has no talon order, so draws are named.

    Attributes:
        start: The position that it began from.
        position: The position now.
        steps: A sequence of the moves so far, each a :class:`Step`.
        result: How the deal ended, or ``None`` while it goes on.
        repetitions: How often the position has stood, this time included.
        shedding_moves: How many moves of phase 2 were made.

    Examples:
        >>> stacks = tuple((Card.parse(card),) for card in ("7h", "Ks", "9c", "Qd"))
        >>> view = View.at(Collecting(stacks, turn=0)).play("draw:Tc")
        >>> [str(move) for move in view.legal_moves()]
        ['give:2', 'keep']
    """

    start: Position
    position: Position
    steps: PersistentList[Step]
    result: Result | None
    repetitions: int
    shedding_moves: int
    _history: _History | None = field(compare=False, repr=False)

    @staticmethod
    def at(position: Position) -> "View":
        """Start from a position. Repetitions and moves count from here.

        Raises:
            BadSetup: If the position cannot occur.
        """
        position.check()
        return _make_view(position, position, PersistentList(), 0, None)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.position.turn

    def legal_moves(self) -> list[Move]:
        """The moves that the seat on turn may make. There are none once the deal is over."""
        return [] if self.result else self.position.legal_moves()

    def recent(self) -> tuple[Position, list[Move]]:
        """An earlier position and the moves since: all that the repetition rule needs to know."""
        anchor, index, _ = self._history or (self.position, len(self.steps), None)
        return anchor, [step.move for step in self.steps[index:]]

    def play(self, move: Move | str) -> "View":
        """The view after a move. This one does not change.

        Args:
            move: A move or its notation. A draw must name its card, as in ``draw:7h``.

        Raises:
            IllegalMove: If the rules refuse the move.
            BadSetup: If the text is not a move's notation.
        """
        if isinstance(move, str):
            move = parse_move(move)
        if self.result:
            raise IllegalMove(Refusal.DEAL_OVER)
        before = self.position
        after = before.play(move)
        step = _step_of(before, move, after)
        moves = self.shedding_moves + isinstance(before, Shedding)
        # Cards that were set aside never return, so no earlier position can either.
        history = None if step.set_aside else self._history
        return _make_view(self.start, after, self.steps.appended(step), moves, history)

    def __str__(self) -> str:
        if not self.result:
            return str(self.position)
        loser = self.result.loser
        verdict = "Drawn" if loser is None else f"Seat {loser} loses"
        return f"{self.position}\n{verdict} ({self.result.ending.replace('_', ' ')})"

    def _repr_html_(self) -> str:
        return self.position._repr_html_()

    def concede(self, seat: int) -> "View":
        """End the deal as a loss for this seat, whether or not it is its turn.

        Raises:
            IllegalMove: If the deal is over, or the seat is out or does not exist.
        """
        if self.result:
            raise IllegalMove(Refusal.DEAL_OVER)
        check_integer(seat, "seat")
        if not 0 <= seat < self.position.players:
            raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
        if isinstance(self.position, Shedding) and not self.position.hands[seat]:
            raise IllegalMove(Refusal.ALREADY_OUT, seat=str(seat))
        return replace(self, result=Result(Ending.CONCEDED, (seat,)))


def _make_view(
    start: Position,
    position: Position,
    steps: PersistentList[Step],
    moves: int,
    history: _History | None,
) -> View:
    """``history`` is ``None`` if no earlier position can come back."""
    if isinstance(position, Collecting):
        return View(start, position, steps, None, 1, moves, None)
    anchor, index, seen = history or (position, len(steps), _NO_POSITIONS)
    seen, repetitions = seen.add(position.repetition_key)
    result = _result_of(position, repetitions, moves)
    return View(start, position, steps, result, repetitions, moves, (anchor, index, seen))


def _result_of(position: Shedding, repetitions: int, moves: int) -> Result | None:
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


def _step_of(before: Position, move: Move, after: Position) -> Step:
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
