"""What rule 16 needs to find a draw: earlier positions as 64-bit hashes, and the move count."""

import numpy as np

from nlk.kernel.jit import Struct, inlined, struct
from nlk.kernel.locality import prefetch
from nlk.kernel.shedding import progress
from nlk.rules.view import MOVE_LIMIT, REPETITION_LIMIT

_BUCKETS = 4096

HISTORY = struct(
    length=np.uint32,
    moves=np.uint32,
    keys=(np.int64, MOVE_LIMIT + 500),  # With room for a search to look ahead.
    # How many keys end in each 12 bits. `keys` is scanned only if that many could make a draw.
    bucket_counts=(np.uint16, _BUCKETS),
)


@inlined
def position_key(board: Struct) -> int:
    # The table is hashed too, since a card in no hand may lie there or have been set aside.
    counters = (progress(board) << 8 | board.trick_size << 4 | board.turn) << 52
    mixed = (board.table | counters) * 0x2545F4914F6CDD1D
    key: int = board.key ^ mixed ^ (mixed >> 50)
    return key


@inlined
def prefetch_bucket(history: Struct, key: int) -> None:
    """Begin to load what ``is_drawn`` and ``push`` will need for this key."""
    prefetch(history.bucket_counts, key & _BUCKETS - 1)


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
    return bool(
        history.bucket_counts[key & _BUCKETS - 1] >= before and times_seen(history, key) >= before
    )


@inlined
def push(history: Struct, key: int) -> None:
    history.keys[history.length] = key
    history.length += 1
    history.bucket_counts[key & _BUCKETS - 1] += 1


@inlined
def truncate(history: Struct, length: int) -> None:
    """Keep only the first ``length`` positions."""
    for at in range(length, history.length):
        history.bucket_counts[history.keys[at] & _BUCKETS - 1] -= 1
    history.length = length
