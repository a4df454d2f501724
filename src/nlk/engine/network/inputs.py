"""What the network sees of a board. The game's symmetries are taken out here.

Seats are the holders, counted from the mover. Ranks are renumbered over the cards still in play.
Suits need no order, since the network treats them alike and is told only which may be trump.
"""

import numpy as np

from nlk.engine.network.features import (
    FEATURES,
    IS_STRANGER,
    RANKS,
    collecting_features,
    shedding_features,
)
from nlk.kernel.bits import count, first_from, lowest
from nlk.kernel.board import SEATS, in_play, suit_of
from nlk.kernel.jit import Struct, inlined, internal, struct
from nlk.kernel.shedding import card_to_take, top_card

# Owners other than a seat: the trick or the talon, the card to beat, and no card at all.
MIDDLE, TO_BEAT, NOBODY = SEATS, SEATS + 1, SEATS + 2

INPUTS = struct(
    trump_chance=(np.float32, 4),  # In phase 2 the trump suit comes first.
    length=(np.uint8, 4),  # How many cards of each suit are still in play.
    owner=(np.uint8, 4, RANKS),  # Of each card of a suit, from the lowest up.
    # Who would get a card of the trick if everyone took. In phase 1, whose top card it is.
    claim=(np.uint8, 4, RANKS),
    features=(np.uint8, SEATS, FEATURES),
    seat=(np.uint8, SEATS),  # The real seat of each holder.
    holders=np.uint8,
    phase=np.uint8,
)


@internal
def encode(board: Struct, strangers: int, inputs: Struct) -> None:
    """Fill in the inputs for a board on which no drawn card waits.

    ``strangers`` is no seat, or all but one. Once that one is out, the rest are equals again.
    """
    if not board.holders & ~strangers:
        strangers = 0
    inputs.holders, inputs.phase = count(board.holders), 1 if board.talon else 2
    first_suit = 0 if board.talon else lowest(board.trumps)
    cards = in_play(board)
    for suit in range(4):
        members = suit_of(first_suit + suit)
        inputs.length[suit] = count(cards & members)
        if board.talon:
            inputs.trump_chance[suit] = count(board.talon & members) / count(board.talon)
        else:
            inputs.trump_chance[suit] = suit == 0
        for place in range(RANKS):
            inputs.owner[suit, place] = inputs.claim[suit, place] = NOBODY

    _mark(inputs.owner, board.table | board.talon, MIDDLE, cards, first_suit)
    if board.table:
        _mark(inputs.owner, 1 << top_card(board), TO_BEAT, cards, first_suit)
    left = board.table
    for takes in range(count(board.table)):
        taken = 1 << card_to_take(board, left)
        _mark(inputs.claim, taken, takes % inputs.holders, cards, first_suit)
        left ^= taken

    seat, earlier_hands = int(board.turn), 0
    for ahead in range(inputs.holders):
        inputs.seat[ahead] = seat
        inputs.features[ahead, IS_STRANGER] = strangers >> seat & 1
        _mark(inputs.owner, board.hands[seat], ahead, cards, first_suit)
        if board.talon:
            _mark(inputs.claim, board.hands[seat] & 1 << board.top[seat], ahead, cards, first_suit)
            collecting_features(board, seat, ahead, inputs.features[ahead])
        else:
            shedding_features(board, seat, ahead, earlier_hands, inputs.features[ahead])
        earlier_hands |= board.hands[seat]
        seat = first_from(board.holders, seat + 1)


@inlined
def _mark(marks: Struct, marked: int, mark: int, cards: int, first_suit: int) -> None:
    """Write ``mark`` for each ``marked`` card, at its suit and its place among ``cards``."""
    while marked:
        card = lowest(marked)
        place = count(cards & suit_of(card) & ((1 << card) - 1))
        marks[(card - first_suit) & 3, place] = mark
        marked &= marked - 1
