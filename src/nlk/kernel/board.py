"""A position as a struct of bitboards.

Card ``4 * (rank - 2) + suit`` is that bit of a set, so the lowest bit is the cheapest card.
"""

import numpy as np

from nlk.kernel.jit import Struct, inlined, struct

SEATS = 9
CARDS = 52
NO_CARD = 63
CLUBS = 0x1111111111111  # Shift it by a suit to get that suit.

# A move of phase 2 is a card or TAKE. In phase 1 it is the seat to give to, DRAW or KEEP.
TAKE = 52
DRAW = 9
KEEP = 10

BOARD = struct(
    hands=(np.int64, SEATS),  # In phase 1, the cards of each stack.
    table=np.int64,  # A trick rises from bottom to top, so the set gives its order.
    trumps=np.int64,
    talon=np.int64,  # Empty exactly in phase 2.
    key=np.int64,  # A running hash of the hands, in phase 2.
    holders=np.uint16,
    played=np.uint16,
    players=np.uint8,
    turn=np.uint8,
    trick_size=np.uint8,
    count_played=np.bool_,  # The house rule `trick: played`.
    take_lowest=np.bool_,  # The house rule `take: lowest`.
    must_draw=np.bool_,
    drawn=np.uint8,
    top=(np.uint8, SEATS),  # Each stack is a linked list.
    under=(np.uint8, CARDS),
)

HELD_KEYS = np.random.PCG64(1).random_raw((SEATS, CARDS)).view(np.int64)


@inlined
def deck(players: int) -> int:
    return (1 << CARDS) - (1 << 4 * (SEATS - players))


@inlined
def suit_of(card: int) -> int:
    """All cards of this card's suit."""
    return CLUBS << (card & 3)


@inlined
def in_play(board: Struct) -> int:
    cards: int = board.table | board.talon
    for seat in range(board.players):
        cards |= board.hands[seat]
    return cards
