"""Looking round a finished deal: each legal move's chance, other moves tried, and their reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NotRequired

from nlk.compat import TypedDict
from nlk.display import Played, Scene, scene, steps_after
from nlk.review.budget import Budget, Work, finish
from nlk.review.judging import NODES
from nlk.review.reasons import Moment, explaining_move
from nlk.review.weighing import ranking, weigh
from nlk.rules import Collecting, Deal, Draw, Move, NlkError, View, parse_move

MOST_MOVES = 100


@dataclass(frozen=True)
class DealQuestion:
    """What is asked about the position after the deal's first ``step`` moves and then ``moves``.

    Attributes:
        step: Where to leave the deal.
        moves: What to play from there. A bare ``draw`` brings the card that came next in the deal.
        options: Whether to weigh each legal move of that position.
        compare: A move that was played there and a better one, to have the difference explained.
    """

    step: int
    moves: tuple[str, ...] = ()
    options: bool = False
    compare: tuple[str, ...] = ()

    @property
    def needs_engine(self) -> bool:
        return self.options or bool(self.compare)


class MoveChance(TypedDict):
    """A legal ``move``, its player's ``chance`` to lose after it, and whether that is ``exact``."""

    move: str
    chance: float
    exact: bool


class Explored(TypedDict):
    """The ``scenes`` after each of the moves tried, which are the ``steps``, and what was asked."""

    scenes: list[Scene]
    steps: list[Played]
    options: NotRequired[list[MoveChance]]
    moment: NotRequired[Moment]


def explore(deal: Deal, question: DealQuestion) -> Explored:
    """Answer a question about a deal. Raises an ``NlkError`` if its moves cannot be made."""
    return finish(exploring(deal, question))


def exploring(deal: Deal, question: DealQuestion) -> Work[Explored]:
    """The work of :func:`explore`."""
    if len(question.moves) > MOST_MOVES:
        raise NlkError(f"moves: at most {MOST_MOVES} can be tried")
    if not 0 <= question.step <= len(deal.view.steps):
        raise NlkError(f"step: must be from 0 to {len(deal.view.steps)}")
    is_end = question.step == len(deal.view.steps)  # A rewind would forget a concession.
    start = deal.view if is_end else deal.rewind(question.step).view
    views = [*views_along(start, question.moves, deal.view)]
    found, view = tried(views, question.step), views[-1] if views else start
    if question.options:
        found["options"] = yield from _weighing_moves(view, NODES)
    if question.compare:
        played, better = _two_legal_moves(view, question.compare)
        found["moment"] = yield from explaining_move(view, played, better)
    return found


def weigh_moves(view: View, nodes: int = NODES) -> list[MoveChance]:
    """Every legal move with its player's chance to lose, the best first."""
    return finish(_weighing_moves(view, nodes))


def _weighing_moves(view: View, nodes: int) -> Work[list[MoveChance]]:
    weighed = yield from weigh(Budget(), view, view.legal_moves(), nodes)
    options: list[MoveChance] = []
    for move in ranking(view, weighed):
        losses, exact = weighed[move]
        options.append({"move": str(move), "chance": round(losses[view.turn], 4), "exact": exact})
    return options


def views_along(view: View, moves: Sequence[str], whole: View) -> Iterator[View]:
    """The view after each move. ``whole`` is the deal as it went, from which draws get a card."""
    for move in map(parse_move, moves):
        view = view.play(_named_draw(view, whole) if move == Draw() else move)
        yield view


def tried(views: Sequence[View], step: int) -> Explored:
    """What a screen needs of a line that left the deal after ``step`` moves."""
    return {"scenes": [*map(scene, views)], "steps": steps_after(views[-1], step) if views else []}


def _named_draw(view: View, whole: View) -> Draw:
    if not isinstance(view.position, Collecting):
        return Draw()  # For the rules to refuse.
    talon = view.position.talon
    came = (step.card for step in whole.steps if isinstance(step.move, Draw))
    return Draw(next((card for card in came if card in talon), min(talon)))


def _two_legal_moves(view: View, texts: Sequence[str]) -> tuple[Move, Move]:
    moves = [*map(parse_move, texts)]
    if len(moves) != 2 or len(set(moves) & set(view.legal_moves())) != 2:
        raise NlkError("compare: needs two different legal moves")
    return moves[0], moves[1]
