"""A seat's features: small numbers about its place at the table and its cards.

Each is below ``FEATURE_VALUES``, and selects one learned row of the weights ``facts``, as in an
embedding. Some pack several things into one number, so that the network learns them in
combination. Stored networks depend on every index and encoding here.
"""

from nlk.kernel.bits import count
from nlk.kernel.board import CARDS, NO_CARD, TAKE_LOWEST, TRICK_PLAYED
from nlk.kernel.collecting import fitting_seats, legal_moves, rank_above
from nlk.kernel.jit import Array, Struct, inlined
from nlk.kernel.numbering import DRAW
from nlk.kernel.shedding import beaters, progress

RANKS = 13
FEATURES, FEATURE_VALUES = 13, 16

# In both phases.
TURNS_AHEAD = 0  # The turns until this seat's: 0 for the mover.
HOLDERS = 1  # How many players are still in.
TURNS_BEHIND = 2  # HOLDERS - TURNS_AHEAD: 1 for the seat before the mover.
CARDS_HELD = 3  # The size of its stack or hand, bucketed.
IS_STRANGER = 12  # 1 if it may have any habits, and 0 if it plays as the network does.

# In phase 1.
TOP_RANK = 4  # Its top card's rank, from 0 for a 2, or 13 for none.
SECOND_RANK = 5  # The same for the card under that.
TALON_SIZE = 6  # The cards in the talon, bucketed.
CAN_GIVE = 7  # 8 if its top card fits somewhere + 4 if its second + 2 if it must draw + 1 if mover.
FITTING_CARDS = 8  # 2 × the talon's cards that fit its stack + 1 if its own second card would.
TOPS_NEARBY = 9  # 4 × the top cards that fit its stack + the others of its top's rank, each to 3.
TURNS_AFTER_LAST_DRAW = 10  # 0 for the seat that draws the last card if everyone keeps.
HOUSE_RULES = 11  # 2 for `trick: played` + 1 for `take: lowest`.

# In phase 2.
TRUMPS_HELD = 4  # The trumps in its hand.
CARDS_MISSING = 5  # The cards that the trick needs to be full.
CARDS_LYING = 6  # The cards that lie in the trick.
CAN_BEAT = 7  # 4 × how it can beat (see below) + 2 if no earlier seat can + 1 if it is the mover.
HAND_SPLIT = 8  # 4 × its cards that beat the trick + its cards that do not, each up to 3.
TURNS_AFTER_NEXT_LEAD = 9  # 0 for the seat that leads next if everyone takes.
TURNS_AFTER_FULL_TRICK = 10  # 0 for the seat that fills the trick if everyone beats.
RULES_AND_EXITS = 11  # 4 × HOUSE_RULES + the players who went out during this trick, up to 3.

_NO_TRICK, _CANNOT_BEAT, _ONLY_BY_TRUMP, _BY_PLAIN_CARD = range(4)


@inlined
def collecting_features(board: Struct, seat: int, turns_ahead: int, features: Array) -> None:
    top, talon_size, is_mover = board.top[seat], count(board.talon), turns_ahead == 0
    second = NO_CARD if top == NO_CARD else board.under[top]
    fitting = 0 if top == NO_CARD else 15 << 4 * rank_above(top, board.players)
    fitting_tops = equal_tops = 0
    for other in range(board.players):
        fitting_tops += board.top[other] < CARDS and fitting >> board.top[other] & 1 == 1
        equal_tops += other != seat and board.top[other] >> 2 == top >> 2
    top_fits = fitting_seats(board, top, seat) != 0
    second_fits = fitting_seats(board, second, seat) != 0
    must_draw = is_mover and legal_moves(board) == 1 << DRAW
    _common_features(board.players, turns_ahead, board.hands[seat], features)
    features[TOP_RANK] = min(top >> 2, RANKS)
    features[SECOND_RANK] = min(second >> 2, RANKS)
    features[TALON_SIZE] = _bucket(talon_size)
    features[CAN_GIVE] = top_fits * 8 + second_fits * 4 + must_draw * 2 + is_mover
    features[FITTING_CARDS] = count(board.talon & fitting) * 2 + (fitting >> second & 1)
    features[TOPS_NEARBY] = min(fitting_tops, 3) * 4 + min(equal_tops, 3)
    features[TURNS_AFTER_LAST_DRAW] = (turns_ahead - talon_size + 1) % board.players
    features[HOUSE_RULES] = _house_rules(board)


@inlined
def shedding_features(
    board: Struct, seat: int, turns_ahead: int, earlier_hands: int, features: Array
) -> None:
    """``earlier_hands`` are the cards of all the seats that move before this one."""
    hand, holders, lying = board.hands[seat], count(board.holders), count(board.table)
    missing = board.trick_size - progress(board)
    beating = beaters(board) if lying else 0
    answers = hand & beating
    if answers:
        how = _BY_PLAIN_CARD if answers & ~board.trumps else _ONLY_BY_TRUMP
    else:
        how = _CANNOT_BEAT if lying else _NO_TRICK
    _common_features(holders, turns_ahead, hand, features)
    features[TRUMPS_HELD] = count(hand & board.trumps)
    features[CARDS_MISSING] = missing
    features[CARDS_LYING] = lying
    features[CAN_BEAT] = how * 4 + (earlier_hands & beating == 0) * 2 + (turns_ahead == 0)
    features[HAND_SPLIT] = min(count(answers), 3) * 4 + min(count(hand & ~answers), 3)
    features[TURNS_AFTER_NEXT_LEAD] = (turns_ahead - lying) % holders
    features[TURNS_AFTER_FULL_TRICK] = (turns_ahead - missing + 1) % holders
    features[RULES_AND_EXITS] = _house_rules(board) * 4 + min(board.trick_size - holders, 3)


@inlined
def _common_features(holders: int, turns_ahead: int, cards: int, features: Array) -> None:
    features[TURNS_AHEAD] = turns_ahead
    features[HOLDERS] = holders
    features[TURNS_BEHIND] = holders - turns_ahead
    features[CARDS_HELD] = _bucket(count(cards))


@inlined
def _bucket(cards: int) -> int:
    """A count of cards as a feature: exact below 10, and in steps of four from there."""
    return cards if cards < 10 else min(8 + cards // 4, FEATURE_VALUES - 1)


@inlined
def _house_rules(board: Struct) -> int:
    rules = board.house_rules
    return int((rules & TRICK_PLAYED != 0) * 2 + (rules & TAKE_LOWEST != 0))
