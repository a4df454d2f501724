"""Exact play for two holders, from a lead.

Then a trick is a lead and its answer. A beaten lead leaves the game and the beater leads; a taken
one changes hands and the leader leads again. So play cannot circle, and only the order of the cards
within each suit matters. A position is two sets, with a 16-bit lane for each suit, trumps first,
and the ranks still in play moved to the bottom of their lane.
"""

import numpy as np

from nlk.engine.core import ESCAPES, LOSES, UNKNOWN
from nlk.kernel.bits import count, lowest
from nlk.kernel.board import in_play, suit_of
from nlk.kernel.jit import Struct, inlined, internal, struct

# A line has at most 26 beaten leads, with at most 51 taken ones before each.
MAX_DEPTH = 1400
# One level of the search: the leader's cards, all cards, and the leads and answers left to try.
FRAME = struct(mine=np.int64, cards=np.int64, leads=np.int64, answers=np.int64, key=np.int64)

_LANE = 0x3FFF  # Thirteen ranks and a marker.
_ONES = 0x0001_0001_0001_0001  # The lowest bit of every lane.
_TAKE = 1 << 62  # As an answer it comes last, since beating refutes a lead sooner.


@inlined
def renumber(board: Struct) -> tuple[int, int]:
    """The mover's cards and all cards, in lanes."""
    mine, cards, live = 0, 0, in_play(board)
    for lane in range(4):
        suit, bit = live & suit_of(lowest(board.trumps) + lane), 1 << 16 * lane
        while suit:
            cards |= bit
            mine |= bit if board.hands[board.turn] & suit & -suit else 0
            suit, bit = suit & (suit - 1), bit << 1
    return mine, cards


@inlined
def _key(mine: int, cards: int) -> int:
    """The position itself, with the plain suits sorted. A marker bit gives each lane's length."""
    lanes = mine | (cards + _ONES)
    a, b, c = lanes >> 16 & _LANE, lanes >> 32 & _LANE, lanes >> 48
    low, high = min(a, min(b, c)), max(a, max(b, c))
    return (lanes & _LANE) | low << 16 | (a + b + c - low - high) << 32 | high << 48


@inlined
def _slot(solver: Struct, key: int) -> int:
    return int((key * 0x2545F4914F6CDD1D >> 38) & (solver.slots - 1))


@inlined
def _without(bits: int, card: int) -> int:
    """Remove a card's bit, and move the higher bits of its lane down to close the gap."""
    upper = _LANE << (card & 48) & -1 << card
    return (bits & ~upper) | ((bits & upper & ~(1 << card)) >> 1)


@inlined
def _distinct(hand: int) -> int:
    """Neighbouring cards of one hand play alike, so keep only the lowest of each run."""
    return hand & ~(hand << 1)


@inlined
def _next_lead(leads: int) -> int:
    """The lead to try first: the lowest plain card, which is most often right."""
    plain = leads & ~_LANE
    if not plain:
        return lowest(leads)
    rank = lowest((plain >> 16 | plain >> 32 | plain >> 48) & _LANE)
    return lowest(plain & _ONES << rank)


@inlined
def _answers(theirs: int, lead: int) -> int:
    higher = theirs & _LANE << (lead & 48) & -1 << lead
    return _distinct(higher | (theirs & _LANE if lead >= 16 else 0)) | _TAKE


@internal
def outcome_for_leader(mine: int, cards: int, solver: Struct) -> int:
    """Whether the leader ESCAPES or LOSES; UNKNOWN once ``solver.budget`` nodes are spent.

    The search is depth first, on an explicit stack. ``solver.lead_table`` holds
    ``2 * key + outcome``. A key is the whole position and no hash, so a hit is never false.
    """
    table, stack, depth = solver.lead_table, solver.lead_stack, 0
    while True:
        # Enter the position (mine, cards).
        key, outcome = _key(mine, cards), UNKNOWN
        solver.budget -= 1
        if count(mine) == 1:
            outcome = ESCAPES
        elif table[_slot(solver, key)] >> 1 == key:
            outcome = table[_slot(solver, key)] & 1
        elif solver.budget < 0:
            return UNKNOWN
        else:
            frame = stack[depth]
            frame.mine, frame.cards, frame.key = mine, cards, key
            frame.leads, frame.answers = _distinct(mine), 0
            depth += 1

        # Pass outcomes up the stack, until a frame has another position to try.
        while depth:
            frame = stack[depth - 1]
            theirs = frame.cards ^ frame.mine
            if outcome != UNKNOWN:
                taken = frame.answers == _TAKE
                if outcome != (ESCAPES if taken else LOSES):
                    frame.leads ^= 1 << _next_lead(frame.leads)
                    frame.answers, outcome = 0, UNKNOWN
                elif not taken:
                    frame.answers ^= _next_answer(frame.answers)
                    outcome = UNKNOWN
            while outcome == UNKNOWN and not frame.answers:
                if not frame.leads:
                    outcome = LOSES
                    break
                frame.answers = _answers(theirs, _next_lead(frame.leads))
                if frame.answers != _TAKE and count(theirs) == 1:  # Beating it puts them out.
                    frame.leads ^= 1 << _next_lead(frame.leads)
                    frame.answers = 0
            if outcome != UNKNOWN:
                table[_slot(solver, frame.key)] = frame.key << 1 | outcome
                depth -= 1
                continue
            lead = _next_lead(frame.leads)
            if frame.answers == _TAKE:
                mine, cards = frame.mine ^ 1 << lead, frame.cards
            else:
                answer = lowest(_next_answer(frame.answers))
                upper, lower = max(lead, answer), min(lead, answer)
                mine = _without(_without(theirs, upper), lower)
                cards = _without(_without(frame.cards, upper), lower)
            break
        if not depth:
            return outcome


@inlined
def _next_answer(answers: int) -> int:
    """The cheapest beating card, as a set."""
    plain = answers & ~_LANE & ~_TAKE
    return plain & -plain if plain else answers & -answers
