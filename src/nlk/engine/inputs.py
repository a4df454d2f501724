"""What the network sees of a board. The game's symmetries are taken out here.

Seats are the holders, counted from the mover. Ranks are renumbered over the cards still in play.
Suits need no order, since the network treats them alike and is told only which may be trump.
"""

import numpy as np

from nlk.kernel.bits import count, first_from, lowest
from nlk.kernel.board import CARDS, DRAW, NO_CARD, SEATS, in_play, suit_of
from nlk.kernel.collecting import fitting_seats, legal_moves, rank_above
from nlk.kernel.jit import Struct, inlined, internal, struct
from nlk.kernel.shedding import beaters, progress, top_card

RANKS = 13
# Owners other than a seat: the trick or the talon, the card to beat, and no card at all.
MIDDLE, TO_BEAT, NOBODY = SEATS, SEATS + 1, SEATS + 2
FACTS = 9
FACT_VALUES = 128

INPUTS = struct(
    trump_chance=(np.float32, 4),  # In phase 2 the trump suit comes first.
    length=(np.uint8, 4),
    owner=(np.uint8, 4, RANKS),  # Of each card of a suit, from the lowest up.
    facts=(np.uint8, SEATS, FACTS),
    seat=(np.uint8, SEATS),  # The real seat of each holder.
    holders=np.uint8,
    phase=np.uint8,
)


@internal
def describe(board: Struct, inputs: Struct) -> None:
    """Fill in the inputs for a board on which no drawn card waits."""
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
            inputs.owner[suit, place] = NOBODY

    _mark(inputs, board.table | board.talon, MIDDLE, cards, first_suit)
    if board.table:
        _mark(inputs, 1 << top_card(board), TO_BEAT, cards, first_suit)
    seat = int(board.turn)
    for wait in range(inputs.holders):
        inputs.seat[wait] = seat
        _mark(inputs, board.hands[seat], wait, cards, first_suit)
        if board.talon:
            _collecting_facts(board, seat, wait, inputs.facts[wait])
        else:
            _shedding_facts(board, seat, wait, inputs.facts[wait])
        seat = first_from(board.holders, seat + 1)


@inlined
def _mark(inputs: Struct, owned: int, owner: int, cards: int, first_suit: int) -> None:
    while owned:
        card = lowest(owned)
        place = count(cards & suit_of(card) & ((1 << card) - 1))
        inputs.owner[(card - first_suit) & 3, place] = owner
        owned &= owned - 1


@inlined
def _shedding_facts(board: Struct, seat: int, wait: int, facts: Struct) -> None:
    """Small numbers, each of which picks a learned row. ``wait`` counts turns until this seat's."""
    hand, holders, lying = board.hands[seat], count(board.holders), count(board.table)
    size, trumps = count(hand), count(hand & board.trumps)
    missing, can_beat, would_take = 0, 0, 0
    if lying:
        missing = board.trick_size - progress(board)
        answers = hand & beaters(board)
        can_beat = 3 if answers & ~board.trumps else 2 if answers else 1
        would_take = 0 if wait >= lying else 1 if wait < count(board.table & ~board.trumps) else 2
    facts[0] = holders * SEATS + wait
    facts[1] = missing * SEATS + wait
    facts[2] = lying * SEATS + wait
    facts[3] = min(size, 30)
    facts[4] = trumps * 8 + min(size - trumps, 7)
    facts[5] = (can_beat * 3 + would_take) * SEATS + wait
    facts[6] = (_house_rules(board) * 3 + min(board.trick_size - holders, 2)) * SEATS + missing
    facts[7] = (min(size, 5) * 4 + can_beat) * 4 + min(wait, 3)
    facts[8] = (min(missing, 3) * 4 + can_beat) * 6 + min(wait, 2) * 2 + (size == 1)


@inlined
def _collecting_facts(board: Struct, seat: int, wait: int, facts: Struct) -> None:
    top, left = board.top[seat], count(board.talon)
    second = NO_CARD if top == NO_CARD else board.under[top]
    rank, second_rank = min(top >> 2, RANKS), min(second >> 2, RANKS)
    wanted = 0 if top == NO_CARD else 15 << 4 * rank_above(top, board.players)
    threatened = False
    for other in range(board.players):
        threatened |= board.top[other] < CARDS and wanted >> board.top[other] & 1 == 1
    can_give = fitting_seats(board, top, seat) != 0
    can_go_on = fitting_seats(board, second, seat) != 0
    drawing = legal_moves(board) == 1 << DRAW
    facts[0] = board.players * SEATS + wait
    facts[1] = min(left, 13) * SEATS + wait
    facts[2] = left
    facts[3] = min(count(board.hands[seat]), 30)
    facts[4] = rank * 5 + count(board.talon & wanted)
    facts[5] = (rank * 2 + can_give) * 4 + (3 if wait == 0 and drawing else min(wait, 2))
    facts[6] = (rank * 2 + threatened) * 4 + _house_rules(board)
    facts[7] = (second_rank * 2 + can_go_on) * 4 + can_give * 2 + (wanted >> second & 1)
    facts[8] = (board.players - 4) * (RANKS + 1) + rank


@inlined
def _house_rules(board: Struct) -> int:
    return int(board.count_played * 2 + board.take_lowest)
