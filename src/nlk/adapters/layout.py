"""The layout of observations and actions, on the kernel's boards. ``docs/research.md`` lists it.

Seats are counted from the observer. A board has no talon order, so no observation can have it.
"""

from nlk.kernel import numbering
from nlk.kernel.bits import bit_unpacker, lowest
from nlk.kernel.board import CARDS, NO_CARD, VARIANT_COUNT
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
    """Write what a seat sees into a row of zeros."""
    players = int(board.players)
    # Where each part starts, after the seats' cards.
    trick = CARDS * players
    talon = trick + CARDS
    depths = talon + CARDS
    drawn = depths + CARDS
    turn = drawn + CARDS
    tail = turn + players
    for ahead in range(players):
        other = seat + ahead - players * (seat + ahead >= players)
        unpack_cards(row, CARDS * ahead, board.hands[other])
        card, depth = int(board.top[other]) if board.talon else NO_CARD, 1
        while card != NO_CARD:
            row[depths + card] = depth
            card, depth = int(board.under[card]), depth + 1
    unpack_cards(row, trick, board.table)
    unpack_cards(row, talon, board.talon)
    if board.table:
        row[depths + top_card(board)] = 1
    if board.drawn != NO_CARD:
        row[drawn + board.drawn] = 1
    row[turn + board.turn - seat + players * (board.turn < seat)] = 1
    if not board.talon:
        row[tail + lowest(board.trumps)] = row[tail + _PHASE_2] = 1
        row[tail + _TRICK_SIZE], row[tail + _PROGRESS] = board.trick_size, progress(board)
    row[tail + _MUST_DRAW] = board.must_draw
    for variant in range(VARIANT_COUNT):
        row[tail + _HOUSE_RULES + variant] = board.house_rules >> variant & 1


@compiled
def observe_board(board: Struct, seat: int, row: Array) -> None:
    """``write_observation``, for Python to call."""
    write_observation(board, seat, row)
