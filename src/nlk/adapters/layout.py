"""The layout of observations and actions, on the kernel's boards. ``docs/research.md`` lists it.

Seats are counted from the observer. A board has no talon order, so no observation can have it.
"""

from nlk.kernel import numbering
from nlk.kernel.bits import lowest
from nlk.kernel.board import CARDS, NO_CARD, VARIANT_COUNT
from nlk.kernel.byte_vectors import bit_unpacker
from nlk.kernel.game import legal_moves
from nlk.kernel.jit import Array, Struct, compiled, inlined
from nlk.kernel.shedding import progress, top_card

# The actions after the 52 cards. GIVE is to the next seat, GIVE + 1 to the one after, and so on.
TAKE, DRAW, KEEP, GIVE = 52, 53, 54, 55
ACTIONS = GIVE + 8
# An observation's tail has four flags for the trump suit, and then these.
_PHASE_2, _MUST_DRAW, _TRICK_SIZE, _PROGRESS, _HOUSE_RULES = range(4, 9)
TAIL_SIZE = _HOUSE_RULES + VARIANT_COUNT

unpack_cards, unpack_actions = bit_unpacker(CARDS), bit_unpacker(ACTIONS)


@inlined
def legal_actions(board: Struct) -> int:
    """The legal actions, as a set."""
    moves = legal_moves(board)
    if not board.talon:
        return moves
    seats, after = moves & ((1 << numbering.DRAW) - 1), board.turn + 1
    relative = (seats >> after | seats << (board.players - after)) & ((1 << board.players) - 1)
    actions: int = (moves >> numbering.DRAW) << DRAW | relative << GIVE
    return actions


@inlined
def kernel_move(board: Struct, action: int) -> int:
    """The kernel's number for the move that an action stands for."""
    if action >= GIVE:
        return int((board.turn + 1 + action - GIVE) % board.players)
    return action - DRAW + numbering.DRAW if action >= DRAW else action


@inlined
def write_observation(board: Struct, seat: int, row: Array) -> None:
    """Write what a seat sees over whatever the row holds."""
    players = int(board.players)
    # Where each part starts, after the seats' cards.
    trick = CARDS * players
    talon = trick + CARDS
    depths = talon + CARDS
    drawn = depths + CARDS
    turn = drawn + CARDS
    tail = turn + players
    unpack_cards(row, tail + TAIL_SIZE - CARDS, 0)  # Clears the end, whose parts are short.
    for ahead in range(players):
        other = seat + ahead - players * (seat + ahead >= players)
        unpack_cards(row, CARDS * ahead, board.hands[other])
    unpack_cards(row, trick, board.table)
    row[turn + board.turn - seat + players * (board.turn < seat)] = 1
    if board.talon:
        unpack_cards(row, talon, board.talon)
        _write_depths(board, row, depths)
        unpack_cards(row, drawn, (board.drawn != NO_CARD) << board.drawn)
    else:
        unpack_cards(row, talon, 0)
        unpack_cards(row, depths, 1 << top_card(board) if board.table else 0)
        unpack_cards(row, drawn, 0)
        row[tail + lowest(board.trumps)] = row[tail + _PHASE_2] = 1
        row[tail + _TRICK_SIZE], row[tail + _PROGRESS] = board.trick_size, progress(board)
    row[tail + _MUST_DRAW] = board.must_draw
    for variant in range(VARIANT_COUNT):
        row[tail + _HOUSE_RULES + variant] = board.house_rules >> variant & 1


@inlined
def _write_depths(board: Struct, row: Array, start: int) -> None:
    unpack_cards(row, start, 0)
    for seat in range(board.players):
        card, depth = int(board.top[seat]), 1
        while card != NO_CARD:
            row[start + card] = depth
            card, depth = int(board.under[card]), depth + 1


@compiled
def observe_board(board: Struct, seat: int, row: Array) -> None:
    """``write_observation``, for Python to call."""
    write_observation(board, seat, row)
