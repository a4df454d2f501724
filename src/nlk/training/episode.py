"""One episode of self-play in the kernel: a whole deal, or a deal's ending played again.

The learner makes the move after which its network gives it the least chance to lose. Some seats are
played by others instead, so that the network also meets positions that its own play avoids.
"""

from typing import NamedTuple

import numpy as np

from nlk.engine.search.evaluator import best_move, copy_losses, evaluate
from nlk.kernel import collecting
from nlk.kernel.bits import count
from nlk.kernel.board import BOARD, SEATS, ZOBRIST_KEYS
from nlk.kernel.convert import every_rule_set
from nlk.kernel.game import DRAWN, ONGOING, advance, greedy_move, legal_moves, start_history
from nlk.kernel.jit import Struct, copy, inlined, struct
from nlk.kernel.numbering import pack_rules
from nlk.kernel.rng import bernoulli, random_below, random_member
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS

# An episode that drags on is cut off here and valued by the network.
MAX_STEPS = 2500
# The most cards that change hands when an ending is played again.
_MAX_CARDS_MOVED = 6
_RULE_SETS = np.array([pack_rules(rules) for rules in every_rule_set()])


class Settings(NamedTuple):
    """How a round of self-play is played and turned into examples.

    Attributes:
        td_lambda: The λ of TD(λ), for one move in phase 1 and for one lap of the table in phase 2.
        take_penalty: Added to the log-odds of losing by taking. Without it, an untrained network's
            deals hardly ever end.
        epsilon: The chance that the learner makes a random move.
        league_share: The share of episodes in which ``greedy`` or a past network holds some seats.
        giving_share: The share in which some seats give whenever they can.
        house_rules_share: The share of deals whose house rules are picked at random.
        sample_rate: The share of phase 2's positions that become examples, as many are alike.
        exploiter: The learner has one seat, and learns only to beat the past network in the others.
    """

    td_lambda: float
    take_penalty: float = 0.0
    epsilon: float = 0.01
    league_share: float = 0.2
    giving_share: float = 0.3
    house_rules_share: float = 0.3
    sample_rate: float = 0.5
    exploiter: bool = False


# What the learner made of one position.
_STEP = struct(
    value=(np.float32, SEATS),  # Its value of the position.
    best_next=(np.float32, SEATS),  # Its value of the position after its best move.
    on_policy=np.bool_,  # Whether that move was the one made.
    exact=np.bool_,  # Whether `value` is the solver's.
    trained=np.bool_,  # Whether the position counts in the returns, and may become an example.
)
EPISODE = struct(
    boards=(BOARD, MAX_STEPS + 1),
    steps=(_STEP, MAX_STEPS + 1),
    endings=(BOARD, SEATS + 1),  # The last deal's first position with each number of holders.
    scratch=(np.float32, SEATS),
    rng=(np.uint64, 1),
    draws=np.int64,  # How many episodes have been drawn so far.
)


@inlined
def start_from_new_deal(episode: Struct, settings: Settings) -> None:
    board, rng = episode.boards[0], episode.rng
    varied = bernoulli(rng, settings.house_rules_share)
    board.house_rules = _RULE_SETS[random_below(rng, len(_RULE_SETS))] if varied else 0
    collecting.deal(board, MIN_PLAYERS + random_below(rng, MAX_PLAYERS - MIN_PLAYERS + 1), rng)
    for holders in range(SEATS + 1):
        episode.endings[holders].holders = 0


@inlined
def start_from_ending(episode: Struct, holders: int) -> bool:
    """Go back to where the last deal had this many holders, and move a few cards between them.

    Returns false if it had no such position.
    """
    board, rng = episode.boards[0], episode.rng
    copy(episode.endings[holders], board)
    if not board.holders:
        return False
    for _ in range(1 + random_below(rng, _MAX_CARDS_MOVED)):
        giver, taker = random_member(rng, board.holders), random_member(rng, board.holders)
        if count(board.hands[giver]) > 1:
            card = random_member(rng, board.hands[giver])
            for seat in (giver, taker):
                board.hands[seat] ^= 1 << card
                # The solver's table is kept between episodes, so a stale hash would mislead it.
                board.key ^= ZOBRIST_KEYS[seat, card]
    return True


@inlined
def play_episode(learner: Struct, past: Struct, episode: Struct, settings: Settings) -> int:
    """Play on from ``episode.boards[0]``, filling its boards and steps. Returns the moves made."""
    boards, steps, rng = episode.boards, episode.steps, episode.rng
    start_history(boards[0], learner.history)
    past_seats, greedy_seats, giving_seats = _assign_seats(episode, settings)
    steps[0].trained = not settings.exploiter
    steps[0].exact = evaluate(learner, boards[0], steps[0].value)

    for at in range(MAX_STEPS):
        board, step = boards[at], steps[at]
        if not board.talon and not episode.endings[count(board.holders)].holders:
            copy(board, episode.endings[count(board.holders)])
        by_past = past_seats >> board.turn & 1 == 1
        by_greedy = (greedy_seats | (giving_seats if board.talon else 0)) >> board.turn & 1 == 1
        move, exact = greedy_move(board), False
        if by_past:
            move, exact = best_move(past, board, 0.0, step.best_next, episode.scratch)
        # An exploiter treats the others' moves as part of the game, and has no opinion of them.
        ignored = settings.exploiter and by_past
        steps[at + 1].trained, best = not ignored, move
        if not ignored:
            penalty = settings.take_penalty
            best, exact = best_move(learner, board, penalty, step.best_next, episode.scratch)
        if not by_past and not by_greedy:
            explores = bernoulli(rng, settings.epsilon)
            move = random_member(rng, legal_moves(board)) if explores else best
        step.on_policy = move == best

        copy(board, boards[at + 1])
        state = advance(boards[at + 1], learner.history, move, rng)
        if state != ONGOING:
            episode.draws += state == DRAWN
            return at + 1
        if step.on_policy and boards[at + 1].talon == board.talon:  # It is valued already.
            copy_losses(step.best_next, steps[at + 1].value)
            steps[at + 1].exact = exact
        else:
            steps[at + 1].exact = evaluate(learner, boards[at + 1], steps[at + 1].value)
    return MAX_STEPS


@inlined
def _assign_seats(episode: Struct, settings: Settings) -> tuple[int, int, int]:
    """The seats of the past network, of ``greedy``, and those that play only phase 1 greedily."""
    rng = episode.rng
    league = random_below(rng, 1 << SEATS) if bernoulli(rng, settings.league_share) else 0
    greedy = league if bernoulli(rng, 0.5) else 0
    giving = random_below(rng, 1 << SEATS) | random_below(rng, 1 << SEATS)  # Three seats in four.
    giving *= bernoulli(rng, settings.giving_share)
    if settings.exploiter:
        return ~(1 << random_member(rng, episode.boards[0].holders)), 0, 0
    return league ^ greedy, greedy, giving
