"""From observations back to boards: the inverse of ``layout.write_observation``.

An observation may come from anywhere, and compiled code checks no index. So whatever the network
would use as one is checked here.
"""

from nlk.adapters.layout import _HOUSE_RULES, _MUST_DRAW, _PROGRESS, _TRICK_SIZE
from nlk.kernel import collecting, shedding
from nlk.kernel.bits import count, lowest
from nlk.kernel.board import CARDS, NO_CARD, VARIANT_COUNT, deck
from nlk.kernel.jit import Array, Struct, compiled, inlined


@compiled
def read_observations(rows: Array, observers: Array, players: int, boards: Array) -> int:
    """Fill in a board for each row. Returns the first row that is no position, or else -1."""
    for at in range(len(rows)):
        if not _read(rows[at], observers[at], players, boards[at]):
            return at
    return -1


@inlined
def _read(row: Array, observer: int, players: int, board: Struct) -> bool:
    # Where each part starts, after the seats' cards.
    trick = CARDS * players
    talon, depths = trick + CARDS, trick + 2 * CARDS
    drawn, turn = trick + 3 * CARDS, trick + 4 * CARDS
    tail = turn + players
    turns, waiting = _members(row, turn, players), _members(row, drawn, CARDS)
    if count(turns) != 1 or count(waiting) > 1 or not 0 <= observer < players:
        return False
    board.players, board.turn = players, (observer + lowest(turns)) % players
    board.table, board.talon = _members(row, trick, CARDS), _members(row, talon, CARDS)
    board.drawn = lowest(waiting) if waiting else NO_CARD
    board.must_draw = row[tail + _MUST_DRAW] != 0
    board.house_rules = _members(row, tail + _HOUSE_RULES, VARIANT_COUNT)

    cards = board.table | board.talon | waiting
    total = count(board.table) + count(board.talon) + count(waiting)
    for ahead in range(players):
        hand = _members(row, CARDS * ahead, CARDS)
        board.hands[(observer + ahead) % players] = hand
        cards, total = cards | hand, total + count(hand)
    if count(cards) != total or cards & ~deck(players):
        return False
    if board.talon:
        return cards == deck(players) and not board.table and _read_stacks(row, depths, board)
    return not waiting and _read_trick(row, tail, board)


@inlined
def _members(row: Array, start: int, length: int) -> int:
    """The places that are not zero, as a set."""
    part, members = row[start : start + length], 0
    for place in range(length):
        members |= (part[place] != 0) << place
    return members


@inlined
def _read_stacks(row: Array, depths: int, board: Struct) -> bool:
    board.holders = (1 << board.players) - 1
    for seat in range(board.players):
        left, board.top[seat] = board.hands[seat], NO_CARD
        while left:
            # The lowest card of those left is the one whose depth is their count.
            rest = left
            while rest and row[depths + lowest(rest)] != count(left):
                rest &= rest - 1
            if not rest:
                return False
            collecting.put(board, seat, lowest(rest))
            left ^= 1 << lowest(rest)
    return True


@inlined
def _read_trick(row: Array, tail: int, board: Struct) -> bool:
    trumps = _members(row, tail, 4)
    if count(trumps) != 1:
        return False
    table = board.table
    shedding.begin(board, lowest(trumps))
    holders, size, progress = count(board.holders), row[tail + _TRICK_SIZE], row[tail + _PROGRESS]
    board.table, board.trick_size, board.played = table, size, progress
    if holders < 2:
        return holders == 1  # Once the deal is over, the turn and the counts mean nothing.
    is_in = board.hands[board.turn] != 0
    return bool(is_in and holders <= size <= board.players and count(table) <= progress < size)
