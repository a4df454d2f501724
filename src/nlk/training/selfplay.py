"""Self-play, which turns a network into training examples for the next one.

An example is a position with a target for each seat's share of the loss. Each episode starts in the
group that is shortest of examples, and the more open a position is, the likelier it is kept.
"""

from dataclasses import dataclass

import numpy as np

from nlk.engine.network.inputs import INPUTS, encode
from nlk.engine.network.weights import Weights
from nlk.engine.search.evaluator import new_evaluator
from nlk.kernel.bits import count
from nlk.kernel.board import NO_CARD, SEATS
from nlk.kernel.jit import Array, Struct, compiled, inlined, new, struct, zeros
from nlk.kernel.rng import bernoulli, new_rng, random_below
from nlk.rules.cards import MIN_PLAYERS
from nlk.training.episode import EPISODE, MAX_STEPS, Settings, doubt, play_episode
from nlk.training.groups import wanted_shares
from nlk.training.returns import lambda_returns
from nlk.training.starts import STARTS, deal_anew, learners_seat, remember, reopen

# A position is kept with the first chance if it is decided, and with the second from this doubt on.
_KEEP_DECIDED, _KEEP_OPEN, _OPEN = 0.12, 0.7, 0.15
# A group takes no more than this many times its share.
_SURPLUS = 1.2

_HARVEST = struct(
    starts=STARTS,
    returns=(np.float32, MAX_STEPS, SEATS),
    in_group=(np.int64, 3, SEATS + 1),  # The examples so far, by phase and holders.
    room=(np.int64, 3, SEATS + 1),  # The most that each group takes.
    examples=np.int64,
    deals=np.int64,
    moves=np.int64,
)


@dataclass(frozen=True)
class Examples:
    """What a task of self-play gives the learner.

    Attributes:
        inputs: A position for each example, as the network's ``INPUTS``.
        targets: Each holder's share of the loss, counted from the mover as in the inputs.
        deals: The deals that were dealt.
        moves: The moves made, in those deals and from their reopened positions.
        draws: How many episodes were drawn.
    """

    inputs: Array
    targets: Array
    deals: int
    moves: int
    draws: int


def play_deals(
    weights: Weights, strangers: Weights, settings: Settings, seed: int, size: int
) -> Examples:
    """Play episodes until they have given at least ``size`` examples."""
    learner, stranger = new_evaluator(weights), new_evaluator(strangers)
    episode, harvest, wanted = new(EPISODE), new(_HARVEST), wanted_shares()
    episode["rng"], harvest["room"] = new_rng(seed), np.ceil(wanted * size * _SURPLUS)
    inputs = zeros(size + MAX_STEPS, INPUTS)
    targets = np.zeros((len(inputs), SEATS), np.float32)
    while (filled := int(harvest["examples"])) < size:
        supply = np.divide(
            harvest["in_group"], wanted, np.full_like(wanted, np.inf), where=wanted > 0
        )
        phase, holders = divmod(int(supply.argmin()), supply.shape[1])
        _play(learner, stranger, episode, harvest, settings, phase, holders, inputs, targets)
    counts = harvest["deals"], harvest["moves"], episode["draws"]
    return Examples(inputs[:filled], targets[:filled], *map(int, counts))


@compiled
def _play(
    learner: Struct,
    stranger: Struct,
    episode: Struct,
    harvest: Struct,
    settings: Settings,
    phase: int,
    holders: int,
    inputs: Array,
    targets: Array,
) -> None:
    """Play one episode for a group, and add its examples."""
    board, starts, rng = episode.boards[0], harvest.starts, episode.rng
    source = holders
    while source <= SEATS and not starts.seen[source].holders:
        source += 1  # A position with more holders leads to one with fewer.
    if phase == 2 and source <= SEATS:
        reopen(starts, source, learner, board, rng)
    else:
        fewest = max(holders, MIN_PLAYERS)
        players = holders if phase == 1 else fewest + random_below(rng, SEATS + 1 - fewest)
        deal_anew(board, players, settings.house_rules_share, rng)
        harvest.deals += 1
    strangers = ~(1 << learners_seat(starts, learner, board, rng))
    learner.strangers = strangers if settings.among_strangers else 0

    length = play_episode(learner, stranger, episode, settings)
    remember(starts, episode.boards, length)
    lambda_returns(episode, length, settings.td_lambda, harvest.returns)
    harvest.moves += length
    for at in range(length):
        board = episode.boards[at]
        group = 1 if board.talon else 2, count(board.holders)
        has_room = harvest.in_group[group] < harvest.room[group]
        if has_room and board.drawn == NO_CARD and _is_kept(episode, at, learner.strangers):
            row = harvest.examples
            encode(board, learner.strangers, inputs[row])
            for holder in range(count(board.holders)):
                targets[row, holder] = harvest.returns[at, inputs[row].seat[holder]]
            harvest.in_group[group] += 1
            harvest.examples += 1


@inlined
def _is_kept(episode: Struct, at: int, strangers: int) -> bool:
    """The chance depends on the position alone. Going by what followed would bias the targets."""
    if episode.boards[at].talon:
        return True
    step = episode.steps[at]
    # The solver is never in doubt, but the network, which must do without it, may be.
    openness = 0.3 if step.exact else min(doubt(step.value, strangers) / _OPEN, 1)
    return bernoulli(episode.rng, _KEEP_DECIDED + (_KEEP_OPEN - _KEEP_DECIDED) * openness)
