"""Phase 2 on bitboards."""

from nlk.kernel.bits import count, first_from, highest, lowest
from nlk.kernel.board import TAKE_LOWEST, TRICK_PLAYED, ZOBRIST_KEYS, suit_of
from nlk.kernel.jit import Struct, inlined
from nlk.kernel.numbering import TAKE


@inlined
def begin(board: Struct, trump: int) -> None:
    """Turn the stacks into hands."""
    board.trumps, board.table, board.key, board.holders = suit_of(trump), 0, 0, 0
    for seat in range(board.players):
        hand = board.hands[seat]
        board.holders |= (hand != 0) << seat
        while hand:
            board.key ^= ZOBRIST_KEYS[seat, lowest(hand)]
            hand &= hand - 1
    board.trick_size, board.played = count(board.holders), 0


@inlined
def top_card(board: Struct) -> int:
    trumps = board.table & board.trumps
    return highest(trumps if trumps else board.table)


@inlined
def card_to_take(board: Struct, trick: int) -> int:
    plain = trick & ~board.trumps
    bottom = lowest(plain if plain else trick)
    if board.house_rules & TAKE_LOWEST and lowest(trick) >> 2 < bottom >> 2:
        return lowest(trick)
    return bottom


@inlined
def beaters(board: Struct) -> int:
    """Every card that would beat the trick."""
    top = top_card(board)
    suit = suit_of(top)
    cards: int = (suit & (-2 << top)) | (board.trumps & ~suit)
    return cards


@inlined
def progress(board: Struct) -> int:
    """The cards that count toward the trick's size (rule 12)."""
    return int(board.played) if board.house_rules & TRICK_PLAYED else count(board.table)


@inlined
def legal_moves(board: Struct) -> int:
    hand: int = board.hands[board.turn]
    return hand & beaters(board) | 1 << TAKE if board.table else hand


@inlined
def play(board: Struct, move: int) -> bool:
    """Make a legal move. True if it set the trick aside."""
    seat = board.turn
    if move == TAKE:
        _exchange(board, seat, card_to_take(board, board.table))
        if board.table == 0:
            _start_trick(board)
        board.turn = first_from(board.holders, seat + 1)
        return False
    _exchange(board, seat, move)
    board.played += 1
    if board.hands[seat] == 0:
        board.holders ^= 1 << seat
    if progress(board) == board.trick_size:
        _start_trick(board)
        board.turn = first_from(board.holders, seat)
        return True
    board.turn = first_from(board.holders, seat + 1)
    return False


@inlined
def _exchange(board: Struct, seat: int, card: int) -> None:
    """Move a card from a hand to the trick, or back."""
    board.hands[seat] ^= 1 << card
    board.table ^= 1 << card
    board.key ^= ZOBRIST_KEYS[seat, card & 63]


@inlined
def _start_trick(board: Struct) -> None:
    board.table, board.played, board.trick_size = 0, 0, count(board.holders)


@inlined
def one_holder(board: Struct) -> bool:
    return bool(board.holders & (board.holders - 1) == 0)
