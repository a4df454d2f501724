"""Phase 1 on bitboards. The talon is a set, so whoever calls ``draw`` picks the card."""

from nlk.kernel import shedding
from nlk.kernel.board import NO_CARD, SEATS, deck
from nlk.kernel.byte_vectors import places_of_rank
from nlk.kernel.jit import Array, Struct, inlined
from nlk.kernel.numbering import DRAW, KEEP
from nlk.kernel.rng import random_member


@inlined
def deal(board: Struct, players: int, rng: Array) -> None:
    """Start a deal in which seat 0 begins. The board's house rules stay."""
    board.players, board.turn, board.talon, board.table = players, 0, deck(players), 0
    board.holders, board.drawn, board.must_draw = (1 << players) - 1, NO_CARD, False
    for seat in range(players):
        card = random_member(rng, board.talon)
        board.talon ^= 1 << card
        board.hands[seat], board.top[seat] = 0, NO_CARD
        put(board, seat, card)


@inlined
def rank_above(card: int, players: int) -> int:
    """The rank, from 0 for a 2, that fits on this card."""
    return SEATS - players if card >> 2 == 12 else (card >> 2) + 1


@inlined
def fitting_seats(board: Struct, card: int, giver: int) -> int:
    """The seats whose stack the card fits. NO_CARD's rank fits none, which covers empty stacks."""
    rank = card >> 2
    rank_below = 12 if rank == SEATS - board.players else rank - 1
    others: int = ((1 << board.players) - 1) & ~(1 << giver)
    return places_of_rank(board.top, rank_below) & others


@inlined
def legal_moves(board: Struct) -> int:
    if board.drawn != NO_CARD:
        return fitting_seats(board, board.drawn, board.turn) | 1 << KEEP
    if board.must_draw:
        return 1 << DRAW
    return fitting_seats(board, board.top[board.turn], board.turn) | 1 << DRAW


@inlined
def draw(board: Struct, card: int) -> None:
    board.talon ^= 1 << card
    board.must_draw = False
    if board.talon:
        board.drawn = card
    else:
        put(board, board.turn, card)
        shedding.begin(board, card)


@inlined
def play(board: Struct, move: int) -> None:
    """Make a legal move. DRAW only commits to drawing, which leaves the card to chance."""
    seat = board.turn
    if move == DRAW:
        board.must_draw = True
    elif move == KEEP:
        put(board, seat, board.drawn)
        board.drawn, board.turn = NO_CARD, 0 if seat + 1 == board.players else seat + 1
    elif board.drawn != NO_CARD:
        put(board, move, board.drawn)
        board.drawn, board.must_draw = NO_CARD, True
    else:
        card = board.top[seat]
        board.hands[seat] ^= 1 << card
        board.top[seat] = board.under[card]
        put(board, move, card)


@inlined
def put(board: Struct, seat: int, card: int) -> None:
    board.hands[seat] |= 1 << card
    board.under[card] = board.top[seat]
    board.top[seat] = card
