"""Rule 16: the positions that have stood, as 64-bit hashes, and the count of moves."""

import numpy as np

from nlk.kernel.jit import Struct, inlined, struct
from nlk.kernel.shedding import progress
from nlk.rules.view import MOVE_LIMIT, REPETITION_LIMIT

_SLOTS = 4096

HISTORY = struct(
    keys=(np.int64, MOVE_LIMIT + 500),  # With room for a search to look ahead.
    # How many keys end in these bits. The list is scanned only when that could be a draw.
    alike=(np.uint16, _SLOTS),
    length=np.uint32,
    moves=np.uint32,
)


@inlined
def position_key(board: Struct) -> int:
    # The table is hashed too, as the hands do not tell it from cards that were set aside.
    counters = (progress(board) << 8 | board.trick_size << 4 | board.turn) << 52
    mixed = (board.table | counters) * 0x2545F4914F6CDD1D
    key: int = board.key ^ mixed ^ (mixed >> 50)
    return key


@inlined
def times_seen(history: Struct, key: int) -> int:
    times = 0
    for at in range(history.length):
        times += history.keys[at] == key
    return times


@inlined
def is_drawn(history: Struct, key: int, moves: int) -> bool:
    """Whether reaching this position, with this many moves made, draws the deal."""
    if moves >= MOVE_LIMIT:
        return True
    before = REPETITION_LIMIT - 1
    return bool(history.alike[key & _SLOTS - 1] >= before and times_seen(history, key) >= before)


@inlined
def remember(history: Struct, key: int) -> None:
    history.keys[history.length] = key
    history.length += 1
    history.alike[key & _SLOTS - 1] += 1


@inlined
def forget(history: Struct, length: int) -> None:
    """Keep only the first ``length`` positions."""
    for at in range(length, history.length):
        history.alike[history.keys[at] & _SLOTS - 1] -= 1
    history.length = length
