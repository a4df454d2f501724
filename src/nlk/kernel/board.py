"""A position as a struct of bitboards.

Card ``4 * (rank - 2) + suit`` is that bit of a set, so the lowest bit is the cheapest card.
"""

import numpy as np

from nlk.kernel.jit import Struct, inlined, struct
from nlk.kernel.numbering import VARIANTS

SEATS = 9
CARDS = 52
NO_CARD = 63
CLUBS = 0x1111111111111  # Shift it by a suit to get that suit.

VARIANT_COUNT = len(VARIANTS)
TRICK_PLAYED = 1 << VARIANTS.index(("trick", "played"))
TAKE_LOWEST = 1 << VARIANTS.index(("take", "lowest"))

# The arrays come last. The compiler then sees that a store to one changes no other field.
BOARD = struct(
    table=np.int64,  # The trick. Each card beats the one below, so a set is enough to order it.
    trumps=np.int64,  # All cards of the trump suit.
    talon=np.int64,  # Empty exactly in phase 2.
    key=np.int64,  # The Zobrist hash of the hands, in phase 2.
    holders=np.uint16,  # The set of seats that are still in.
    played=np.uint16,  # How many cards were played to this trick, taken since or not.
    house_rules=np.uint16,  # The set of VARIANTS in force.
    players=np.uint8,
    turn=np.uint8,
    trick_size=np.uint8,
    must_draw=np.bool_,
    drawn=np.uint8,  # The card that waits to be kept or given, or NO_CARD.
    hands=(np.int64, SEATS),  # In phase 1, the cards of each stack.
    top=(np.uint8, SEATS),  # Each stack is a linked list: its top card,
    under=(np.uint8, CARDS),  # and the card under each card.
)

# A random number for each card in each seat's hand.
ZOBRIST_KEYS = np.random.PCG64(1).random_raw((SEATS, CARDS)).view(np.int64)


@inlined
def deck(players: int) -> int:
    return (1 << CARDS) - (1 << 4 * (SEATS - players))


@inlined
def suit_of(card: int) -> int:
    """All cards of this card's suit."""
    return CLUBS << (card & 3)


@inlined
def in_play(board: Struct) -> int:
    """All cards that have not been set aside."""
    cards: int = board.table | board.talon
    for seat in range(board.players):
        cards |= board.hands[seat]
    return cards
