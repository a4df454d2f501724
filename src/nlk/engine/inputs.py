"""What the network sees of a board. The game's symmetries are taken out here.

Seats are the holders, counted from the mover. Ranks are renumbered over the cards still in play.
Suits need no order, since the network treats them alike and is told only which may be trump.
"""

import numpy as np

from nlk.kernel.bits import count, first_from, lowest
from nlk.kernel.board import CARDS, DRAW, NO_CARD, SEATS, in_play, suit_of
from nlk.kernel.collecting import fitting_seats, legal_moves, rank_above
from nlk.kernel.jit import Struct, inlined, internal, struct
from nlk.kernel.shedding import beaters, card_to_take, progress, top_card

RANKS = 13
# Owners other than a seat: the trick or the talon, the card to beat, and no card at all.
MIDDLE, TO_BEAT, NOBODY = SEATS, SEATS + 1, SEATS + 2
# Each seat has some facts: small numbers, each of which picks a learned row.
FACTS, FACT_VALUES = 12, 16

INPUTS = struct(
    trump_chance=(np.float32, 4),  # In phase 2 the trump suit comes first.
    length=(np.uint8, 4),
    owner=(np.uint8, 4, RANKS),  # Of each card of a suit, from the lowest up.
    # Who would get a card of the trick if everyone took. In phase 1, whose top card it is.
    claim=(np.uint8, 4, RANKS),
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
            inputs.owner[suit, place] = inputs.claim[suit, place] = NOBODY

    _mark(inputs.owner, board.table | board.talon, MIDDLE, cards, first_suit)
    if board.table:
        _mark(inputs.owner, 1 << top_card(board), TO_BEAT, cards, first_suit)
    left = board.table
    for takes in range(count(board.table)):
        taken = 1 << card_to_take(board, left)
        _mark(inputs.claim, taken, takes % inputs.holders, cards, first_suit)
        left ^= taken

    seat, passed = int(board.turn), 0
    for wait in range(inputs.holders):
        inputs.seat[wait] = seat
        _mark(inputs.owner, board.hands[seat], wait, cards, first_suit)
        if board.talon:
            _mark(inputs.claim, board.hands[seat] & 1 << board.top[seat], wait, cards, first_suit)
            _collecting_facts(board, seat, wait, inputs.facts[wait])
        else:
            _shedding_facts(board, seat, wait, passed, inputs.facts[wait])
        passed |= board.hands[seat]
        seat = first_from(board.holders, seat + 1)


@inlined
def _mark(marks: Struct, marked: int, mark: int, cards: int, first_suit: int) -> None:
    while marked:
        card = lowest(marked)
        place = count(cards & suit_of(card) & ((1 << card) - 1))
        marks[(card - first_suit) & 3, place] = mark
        marked &= marked - 1


@inlined
def _shedding_facts(board: Struct, seat: int, wait: int, passed: int, facts: Struct) -> None:
    """``wait`` counts the turns until this seat's, and ``passed`` is those players' cards."""
    hand, holders, lying = board.hands[seat], count(board.holders), count(board.table)
    missing = board.trick_size - progress(board)
    beating = beaters(board) if lying else 0
    answers = hand & beating
    can_beat = 3 if answers & ~board.trumps else 2 if answers else int(lying > 0)
    facts[0] = wait
    facts[1] = holders
    facts[2] = holders - wait
    facts[3] = _roughly(count(hand))
    facts[4] = count(hand & board.trumps)
    facts[5] = missing
    facts[6] = lying
    facts[7] = can_beat * 4 + (passed & beating == 0) * 2 + (wait == 0)
    facts[8] = min(count(answers), 3) * 4 + min(count(hand & ~answers), 3)
    facts[9] = (wait - lying) % holders  # 0 leads next if everyone takes.
    facts[10] = (wait - missing + 1) % holders  # 0 completes the trick if everyone beats.
    facts[11] = _house_rules(board) * 4 + min(board.trick_size - holders, 3)


@inlined
def _collecting_facts(board: Struct, seat: int, wait: int, facts: Struct) -> None:
    top, left = board.top[seat], count(board.talon)
    second = NO_CARD if top == NO_CARD else board.under[top]
    wanted = 0 if top == NO_CARD else 15 << 4 * rank_above(top, board.players)
    offers = rivals = 0
    for other in range(board.players):
        offers += board.top[other] < CARDS and wanted >> board.top[other] & 1 == 1
        rivals += other != seat and board.top[other] >> 2 == top >> 2
    can_give = fitting_seats(board, top, seat) != 0
    can_go_on = fitting_seats(board, second, seat) != 0
    drawing = wait == 0 and legal_moves(board) == 1 << DRAW
    facts[0] = wait
    facts[1] = board.players
    facts[2] = board.players - wait
    facts[3] = _roughly(count(board.hands[seat]))
    facts[4] = min(top >> 2, RANKS)
    facts[5] = min(second >> 2, RANKS)
    facts[6] = _roughly(left)
    facts[7] = can_give * 8 + can_go_on * 4 + drawing * 2 + (wait == 0)
    facts[8] = count(board.talon & wanted) * 2 + (wanted >> second & 1)
    facts[9] = min(offers, 3) * 4 + min(rivals, 3)
    facts[10] = (wait - left + 1) % board.players  # 0 draws the last card if everyone keeps.
    facts[11] = _house_rules(board)


@inlined
def _roughly(cards: int) -> int:
    return cards if cards < 10 else min(8 + cards // 4, FACT_VALUES - 1)


@inlined
def _house_rules(board: Struct) -> int:
    return int(board.count_played * 2 + board.take_lowest)
