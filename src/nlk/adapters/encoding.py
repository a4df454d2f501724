"""Between the rules' views and moves, and the observations and actions of ``layout``."""

import operator
from typing import SupportsIndex

import numpy as np

from nlk.adapters import layout
from nlk.adapters.layout import DRAW, GIVE, KEEP
from nlk.kernel.board import CARDS
from nlk.kernel.convert import pack
from nlk.kernel.jit import Array
from nlk.kernel.numbering import CARD_AT, NUMBER_OF
from nlk.rules import Draw, Give, Keep, Move, NlkError, Take, View

ACTIONS = layout.ACTIONS
"""The number of actions, 63: the 52 cards, take, draw, keep, and give to each of 8 later seats."""

_MOVES_BUT_GIVE: tuple[Move, ...] = (*CARD_AT, Take(), Draw(), Keep())


def observation_size(players: int) -> int:
    """The length of an observation.

    Args:
        players: The seats at the table, 4 to 9.

    Examples:
        >>> observation_size(4)
        430
    """
    return CARDS * (players + 4) + players + layout.TAIL_SIZE


def observe(view: View, seat: int | None = None) -> Array:
    """The whole position as one seat sees it, with the seats counted from that one.

    Args:
        view: A moment of a deal.
        seat: The observer. By default it is the player whose turn it is.

    Returns:
        A flat ``uint8`` array of :func:`observation_size` values. Its first 52 mark the observer's
        own cards.

    Raises:
        NlkError: The table has no such seat.

    Examples:
        >>> from nlk.rules import Card, Collecting, View
        >>> stacks = tuple((Card.parse(card),) for card in ("Ah", "Ks", "9c", "Qd"))
        >>> view = View.at(Collecting(stacks, turn=0))
        >>> observe(view)[:52].nonzero()[0].tolist()  # The ace of hearts.
        [50]
    """
    if seat is not None and seat not in range(view.position.players):
        raise NlkError(f"the seats are 0 to {view.position.players - 1}, not {seat!r}")
    seen = np.zeros(observation_size(view.position.players), np.uint8)
    layout.observe_board(pack(view.position), view.turn if seat is None else seat, seen)
    return seen


def action_of(view: View, move: Move) -> int:
    """The action that stands for a move. :func:`move_of` is its inverse.

    Args:
        view: The deal before the move, since a give's action counts seats from the mover.
        move: A move, such as one of ``view.legal_moves()``. All draws are one action.

    Examples:
        >>> from nlk.rules import Card, Collecting, View
        >>> stacks = tuple((Card.parse(card),) for card in ("Ah", "Ks", "9c", "Qd"))
        >>> view = View.at(Collecting(stacks, turn=0))
        >>> {str(move): action_of(view, move) for move in view.legal_moves()}
        {'give:1': 55, 'draw': 53}
    """
    if isinstance(move, Give):
        return GIVE + (move.seat - view.turn - 1) % view.position.players
    return DRAW if isinstance(move, Draw) else KEEP if move == Keep() else NUMBER_OF[move]


def move_of(view: View, action: SupportsIndex) -> Move:
    """The move that an action stands for. It is not checked for being legal.

    Args:
        view: The deal before the move.
        action: A whole number, Python's or NumPy's.

    Raises:
        NlkError: It is not a whole number, or is no action at a table of this size.

    Examples:
        >>> from nlk.rules import Card, Collecting, View
        >>> stacks = tuple((Card.parse(card),) for card in ("Ah", "Ks", "9c", "Qd"))
        >>> view = View.at(Collecting(stacks, turn=0))
        >>> str(move_of(view, 55))
        'give:1'
    """
    players = view.position.players
    try:
        number = operator.index(action)
    except TypeError:
        raise NlkError(f"an action is a whole number, not {action!r}") from None
    if not 0 <= number < GIVE + players - 1:
        raise NlkError(
            f"with {players} players an action is 0 to {GIVE + players - 2}, not {number}"
        )
    return (
        _MOVES_BUT_GIVE[number]
        if number < GIVE
        else Give((view.turn + 1 + number - GIVE) % players)
    )


def legal_mask(view: View) -> Array:
    """Which actions the mover may take.

    Args:
        view: A moment of a deal. If the deal is over, no action is legal.

    Returns:
        An ``int8`` array of :data:`ACTIONS` values, 1 for each legal action and else 0.

    Examples:
        >>> from nlk.rules import Card, Collecting, View
        >>> stacks = tuple((Card.parse(card),) for card in ("Ah", "Ks", "9c", "Qd"))
        >>> view = View.at(Collecting(stacks, turn=0))
        >>> legal_mask(view).nonzero()[0].tolist()
        [53, 55]
    """
    mask = np.zeros(ACTIONS, np.int8)
    mask[[action_of(view, move) for move in view.legal_moves()]] = 1
    return mask
