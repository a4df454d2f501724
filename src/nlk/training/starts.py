"""Where episodes start: at a new deal, or at an earlier position that is thrown open again.

Most deals are decided while many players still hold cards, so real endings teach little. Moving a
few cards between the hands makes them close.
"""

import numpy as np

from nlk.engine.search.evaluator import network_value
from nlk.kernel import collecting
from nlk.kernel.bits import count
from nlk.kernel.board import BOARD, SEATS, ZOBRIST_KEYS
from nlk.kernel.convert import every_rule_set
from nlk.kernel.jit import Array, Struct, copy, inlined, struct
from nlk.kernel.numbering import pack_rules
from nlk.kernel.rng import bernoulli, random_below, random_member
from nlk.training.episode import doubt

_RULE_SETS = np.array([pack_rules(rules) for rules in every_rule_set()])
# Cards are moved until a position has this much doubt, or the tries are used up.
_OPEN_ENOUGH, _TRIES = 0.35, 16

STARTS = struct(
    # By the number of holders: the first such position in phase 2 of the last episode to have one.
    seen=(BOARD, SEATS + 1),
    trial=BOARD,
    value=(np.float32, SEATS),
)


@inlined
def deal_anew(board: Struct, players: int, house_rules_share: float, rng: Array) -> None:
    varied = bernoulli(rng, house_rules_share)
    board.house_rules = _RULE_SETS[random_below(rng, len(_RULE_SETS))] if varied else 0
    collecting.deal(board, players, rng)


@inlined
def remember(starts: Struct, boards: Array, length: int) -> None:
    """Keep the positions at which phase 2 began or a player had just gone out."""
    for at in range(1, length):
        board, before = boards[at], boards[at - 1]
        if not board.talon and (before.talon or board.holders != before.holders):
            copy(board, starts.seen[count(board.holders)])


@inlined
def reopen(starts: Struct, holders: int, evaluator: Struct, board: Struct, rng: Array) -> None:
    """Make ``board`` the position seen with so many holders, changed until its loser is open."""
    copy(starts.seen[holders], board)
    evaluator.strangers, most = 0, -1.0
    for _ in range(_TRIES):
        copy(board, starts.trial)
        move_a_card(starts.trial, rng)
        network_value(evaluator, starts.trial, starts.value)
        if doubt(starts.value, 0) > most:
            most = doubt(starts.value, 0)
            copy(starts.trial, board)
        if most >= _OPEN_ENOUGH:
            return


@inlined
def move_a_card(board: Struct, rng: Array) -> None:
    """Pass a random card to a random holder, who gives one back if it was a hand's last."""
    giver = random_member(rng, board.holders)
    taker = random_member(rng, board.holders ^ 1 << giver)
    _pass_card(board, giver, taker, rng)
    if not board.hands[giver]:
        _pass_card(board, taker, giver, rng)


@inlined
def _pass_card(board: Struct, giver: int, taker: int, rng: Array) -> None:
    card = random_member(rng, board.hands[giver])
    for seat in (giver, taker):
        board.hands[seat] ^= 1 << card
        # The solver's table is kept between episodes, so a stale hash would mislead it.
        board.key ^= ZOBRIST_KEYS[seat, card]


@inlined
def learners_seat(starts: Struct, evaluator: Struct, board: Struct, rng: Array) -> int:
    """A random holder, mostly one whose fate is open."""
    evaluator.strangers = 0
    network_value(evaluator, board, starts.value)
    while True:
        seat = random_member(rng, board.holders)
        if bernoulli(rng, 0.02 + doubt(starts.value, ~(1 << seat))):
            return seat
