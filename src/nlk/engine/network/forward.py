"""The value network's forward pass. ``nlk.training.model`` computes the same in JAX.

Every seat goes through the same layers. They embed each suit as it looks from that seat, then its
whole hand with its features. In each round of message passing, a hand is then updated from its
neighbours' and the mean of all. A softmax over the seats gives each its share of the loss.
"""

import numpy as np

from nlk.engine.network.bfloat import ROW_WORDS, packed
from nlk.engine.network.exponential import exp
from nlk.engine.network.features import FEATURE_VALUES, FEATURES, RANKS
from nlk.engine.network.inputs import MIDDLE, NOBODY
from nlk.engine.network.layout import (
    CLAIMED,
    FROM_TOP,
    LENGTH,
    LYING,
    MATRICES,
    MAX_DEPTH,
    NEXT,
    OWN,
    PREVIOUS,
    ROLES,
    TURN,
    padded,
    shapes,
)
from nlk.engine.network.product import add_product
from nlk.engine.network.vectors import WIDTH, load, relu, store, sum_lanes, zero
from nlk.engine.network.weights import Weights
from nlk.kernel.board import SEATS
from nlk.kernel.jit import Array, Struct, compiled, inlined, internal, struct, zeros

_SHAPES = shapes(MAX_DEPTH)
NETWORK = struct(
    # A card has one row for its place from the bottom of its suit, and one from the top. These are
    # their sums, by trump or plain, the suit's length, the card's place and its role.
    cards=(np.float32, 2, RANKS + 1, RANKS, ROLES, WIDTH),
    **{
        name: (np.uint32, *axes, last // WIDTH, ROW_WORDS)
        if name in MATRICES
        else (np.float32, *axes, last // WIDTH, WIDTH)
        for name, (*axes, last) in _SHAPES.items()
    },
    depth=np.int64,
    padding=(np.int64, 7),  # So that the next phase's rows also start on cache lines.
)
# The activations of one pass.
LAYERS = struct(
    suit=(np.float32, SEATS, WIDTH),
    suits=(np.float32, SEATS, 2, WIDTH),
    hand=(np.float32, SEATS, 2, WIDTH),
    mean_hand=(np.float32, 2, WIDTH),
    messages=(np.float32, SEATS, WIDTH),
)


def build_network(weights: Weights) -> Array:
    """The weights as the forward pass wants them: one struct for each phase."""
    network = zeros(2, NETWORK)
    for name, array in weights.arrays.items():
        full = padded(array, (2, *_SHAPES[name]))
        network[name] = (packed(full) if name in MATRICES else full).reshape(network[name].shape)
    network["depth"] = weights.depth
    for of_phase in network:
        sum_card_rows(of_phase)
    return network


@compiled
def sum_card_rows(net: Struct) -> None:
    """Fill in ``net.cards`` from ``net.suit``."""
    for kind in range(2):
        for length in range(1, RANKS + 1):
            for place in range(length):
                from_bottom, from_top = place * ROLES, FROM_TOP + (length - 1 - place) * ROLES
                for role in range(ROLES):
                    both = load(net.suit, (kind, from_bottom + role, 0))
                    both += load(net.suit, (kind, from_top + role, 0))
                    store(net.cards, (kind, length, place, role), both)


@internal
def predict(net: Struct, inputs: Struct, layers: Struct, losses: Array) -> None:
    """Write each real seat's expected share of the loss into ``losses``."""
    seats = int(inputs.holders)
    _embed_suits(net, inputs, layers, seats)
    _embed_hands(net, inputs, layers, seats)
    for round_ in range(net.depth):
        _pass_messages(net, round_, layers, seats)
        _update_hands(net, round_, layers, seats)

    for seat in range(SEATS):
        losses[seat] = 0
    total = 0.0
    for seat in range(seats):
        row = load(layers.hand, (seat, 0)) * load(net.out, (0,))
        row += load(layers.hand, (seat, 1)) * load(net.out, (1,))
        odds = exp(min(max(sum_lanes(row), np.float32(-60)), np.float32(60)))
        losses[inputs.seat[seat]] = odds
        total += odds
    for seat in range(SEATS):
        losses[seat] /= total


@inlined
def neighbours(seat: int, seats: int) -> tuple[int, int]:
    """The seats after and before."""
    return 0 if seat == seats - 1 else seat + 1, seats - 1 if seat == 0 else seat - 1


@inlined
def turn_group(seat: int, seats: int) -> int:
    """0 for the mover, 1 for the next seat, 2 for the last, and 3 for any between those."""
    return seat if seat < 2 else 2 if seat == seats - 1 else 3


@inlined
def _add(array: Array, seat: int, row: Struct) -> None:
    store(array, (seat,), load(array, (seat,)) + row)


@inlined
def _embed_suits(net: Struct, inputs: Struct, layers: Struct, seats: int) -> None:
    """Embed each suit both as trump and as plain, weighted by the chance that it is each."""
    for kind in range(2):
        for seat in range(seats):
            store(layers.suits, (seat, kind), zero())
        for suit in range(4):
            chance = inputs.trump_chance[suit]
            weight = np.float32(1) - chance if kind else chance
            if weight == 0:
                continue
            length = inputs.length[suit]
            shared = load(net.suit, (kind, LENGTH + length, 0))
            for seat in range(seats):
                turn = TURN + turn_group(seat, seats)
                store(layers.suit, (seat,), load(net.suit, (kind, turn, 0)))
            for place in range(length):
                owner, claim = int(inputs.owner[suit, place]), int(inputs.claim[suit, place])
                if claim != NOBODY:
                    _add(layers.suit, claim, load(net.cards, (kind, length, place, CLAIMED)))
                if owner >= MIDDLE:
                    shared += load(net.cards, (kind, length, place, LYING + owner - MIDDLE))
                    continue
                after, before = neighbours(owner, seats)
                _add(layers.suit, owner, load(net.cards, (kind, length, place, OWN)))
                _add(layers.suit, after, load(net.cards, (kind, length, place, PREVIOUS)))
                _add(layers.suit, before, load(net.cards, (kind, length, place, NEXT)))
            for seat in range(seats):
                embedding = relu(load(layers.suit, (seat,)) + shared) * weight
                store(layers.suits, (seat, kind), load(layers.suits, (seat, kind)) + embedding)


@inlined
def _embed_hands(net: Struct, inputs: Struct, layers: Struct, seats: int) -> None:
    for seat in range(seats):
        left, right = zero(), zero()
        for feature in range(FEATURES):
            left += load(net.facts, (feature * FEATURE_VALUES + inputs.features[seat, feature], 0))
            right += load(net.facts, (feature * FEATURE_VALUES + inputs.features[seat, feature], 1))
        left, right = add_product((left, right), layers.suits, (seat,), net.hand, ())
        store(layers.hand, (seat, 0), relu(left))
        store(layers.hand, (seat, 1), relu(right))


@inlined
def _pass_messages(net: Struct, round_: int, layers: Struct, seats: int) -> None:
    """Sum for each seat the messages from its own hand, both neighbours' and the mean of all."""
    for half in range(2):
        row = zero()
        for seat in range(seats):
            row += load(layers.hand, (seat, half))
        store(layers.mean_hand, (half,), row * np.float32(1 / seats))
    bias = load(net.bias, (round_, 0))
    (shared,) = add_product((bias,), layers.mean_hand, (), net.everyone, (round_,))
    for seat in range(seats):
        store(layers.messages, (seat,), shared)

    for seat in range(seats):
        sums = add_product(
            (zero(), zero(), zero()), layers.hand, (seat,), net.neighbours, (round_,)
        )
        after, before = neighbours(seat, seats)
        _add(layers.messages, seat, sums[OWN])
        _add(layers.messages, after, sums[PREVIOUS])
        _add(layers.messages, before, sums[NEXT])


@inlined
def _update_hands(net: Struct, round_: int, layers: Struct, seats: int) -> None:
    for seat in range(seats):
        hand = load(layers.hand, (seat, 0)), load(layers.hand, (seat, 1))
        left, right = add_product(hand, layers.messages, (seat,), net.revision, (round_,))
        store(layers.hand, (seat, 0), relu(left))
        store(layers.hand, (seat, 1), relu(right))
