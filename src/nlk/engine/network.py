"""The value network's forward pass. ``nlk.training.model`` is the same sum, for the trainer.

Every seat goes through the same layers: each suit as it looks from that seat, then the whole hand,
then twice the hand beside the others'. A softmax over the seats gives each its share of the loss.
"""

import math

import numpy as np

from nlk.engine.inputs import FACT_VALUES, FACTS, MIDDLE, NOBODY, RANKS
from nlk.engine.vectors import WIDTH, load, positive, relu, store, total, zero
from nlk.engine.weights import (
    CLAIMED,
    FROM_TOP,
    LENGTH,
    LYING,
    NEXT,
    OWN,
    PREVIOUS,
    ROLES,
    ROUNDS,
    SHAPES,
    TURN,
    Weights,
)
from nlk.kernel.bits import lowest
from nlk.kernel.board import SEATS
from nlk.kernel.jit import Array, Struct, inlined, internal, struct, zeros

NETWORK = struct(
    # A card's rows from the bottom and from the top, added in advance for each length of suit.
    cards=(np.float32, 2, RANKS + 1, RANKS, ROLES, WIDTH),
    **{name: (np.float32, *outer, last // WIDTH, WIDTH) for name, (*outer, last) in SHAPES.items()},
)
LAYERS = struct(
    suit=(np.float32, SEATS, WIDTH),
    suits=(np.float32, SEATS, 2, WIDTH),
    hand=(np.float32, SEATS, 2, WIDTH),
    mean_hand=(np.float32, 2, WIDTH),
    among=(np.float32, SEATS, WIDTH),
)


def build_network(weights: Weights) -> Array:
    """The weights as the forward pass wants them: one struct for each phase."""
    network = zeros(2, NETWORK)
    for name, array in weights.arrays.items():
        network[name] = array.reshape(network[name].shape)
    from_bottom, from_top = (
        weights.arrays["suit"][:, :, first : first + FROM_TOP].reshape(2, 2, RANKS, ROLES, WIDTH)
        for first in (0, FROM_TOP)
    )
    for length in range(1, RANKS + 1):
        both = from_bottom[:, :, :length] + from_top[:, :, length - 1 :: -1]
        network["cards"][:, :, length, :length] = both
    return network


@internal
def predict(net: Struct, inputs: Struct, layers: Struct, losses: Array) -> None:
    """Write each real seat's expected share of the loss into ``losses``."""
    seats = int(inputs.holders)
    _see_suits(net, inputs, layers, seats)
    _see_hands(net, inputs, layers, seats)
    for lap in range(ROUNDS):
        _see_the_others(net, lap, layers, seats)
        _revise_hands(net, lap, layers, seats)

    for seat in range(SEATS):
        losses[seat] = 0
    whole = 0.0
    for seat in range(seats):
        row = load(layers.hand, (seat, 0)) * load(net.out, (0,))
        row += load(layers.hand, (seat, 1)) * load(net.out, (1,))
        odds = math.exp(min(max(total(row), np.float32(-60)), np.float32(60)))
        losses[inputs.seat[seat]] = odds
        whole += odds
    for seat in range(SEATS):
        losses[seat] /= whole


@inlined
def neighbours(seat: int, seats: int) -> tuple[int, int]:
    """The seats after and before."""
    return 0 if seat == seats - 1 else seat + 1, seats - 1 if seat == 0 else seat - 1


@inlined
def turn_of(seat: int, seats: int) -> int:
    """A seat is on the move, next, last, or in between."""
    return seat if seat < 2 else 2 if seat == seats - 1 else 3


@inlined
def _add(array: Array, seat: int, row: Struct) -> None:
    store(array, (seat,), load(array, (seat,)) + row)


@inlined
def _see_suits(net: Struct, inputs: Struct, layers: Struct, seats: int) -> None:
    """Each suit is seen as trump and as plain, and weighted by the chance that it is."""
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
                store(layers.suit, (seat,), load(net.suit, (kind, TURN + turn_of(seat, seats), 0)))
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
                seen = relu(load(layers.suit, (seat,)) + shared) * weight
                store(layers.suits, (seat, kind), load(layers.suits, (seat, kind)) + seen)


@inlined
def _see_hands(net: Struct, inputs: Struct, layers: Struct, seats: int) -> None:
    for seat in range(seats):
        left, right = zero(), zero()
        for fact in range(FACTS):
            left += load(net.facts, (fact * FACT_VALUES + inputs.facts[seat, fact], 0))
            right += load(net.facts, (fact * FACT_VALUES + inputs.facts[seat, fact], 1))
        for half in range(2):
            # Most units are zero, and their weights need not be read.
            units = positive(load(layers.suits, (seat, half)))
            while units:
                unit = lowest(units)
                signal = layers.suits[seat, half, unit]
                left += load(net.hand, (half * WIDTH + unit, 0)) * signal
                right += load(net.hand, (half * WIDTH + unit, 1)) * signal
                units &= units - 1
        store(layers.hand, (seat, 0), relu(left))
        store(layers.hand, (seat, 1), relu(right))


@inlined
def _see_the_others(net: Struct, lap: int, layers: Struct, seats: int) -> None:
    """Each seat hears its own hand, both neighbours' and the mean of all."""
    shared = load(net.bias, (lap, 0))
    for half in range(2):
        row = zero()
        for seat in range(seats):
            row += load(layers.hand, (seat, half))
        store(layers.mean_hand, (half,), row * np.float32(1 / seats))
        units = positive(row)
        while units:
            unit = lowest(units)
            signal = layers.mean_hand[half, unit]
            shared += load(net.everyone, (lap, half * WIDTH + unit, 0)) * signal
            units &= units - 1
    for seat in range(seats):
        store(layers.among, (seat,), shared)

    for seat in range(seats):
        own, onward, back = zero(), zero(), zero()
        for half in range(2):
            units = positive(load(layers.hand, (seat, half)))
            while units:
                unit = lowest(units)
                signal = layers.hand[seat, half, unit]
                own += load(net.neighbours, (lap, half * WIDTH + unit, OWN)) * signal
                onward += load(net.neighbours, (lap, half * WIDTH + unit, PREVIOUS)) * signal
                back += load(net.neighbours, (lap, half * WIDTH + unit, NEXT)) * signal
                units &= units - 1
        after, before = neighbours(seat, seats)
        _add(layers.among, seat, own)
        _add(layers.among, after, onward)
        _add(layers.among, before, back)


@inlined
def _revise_hands(net: Struct, lap: int, layers: Struct, seats: int) -> None:
    for seat in range(seats):
        left, right = load(layers.hand, (seat, 0)), load(layers.hand, (seat, 1))
        units = positive(load(layers.among, (seat,)))
        while units:
            unit = lowest(units)
            left += load(net.revision, (lap, unit, 0)) * layers.among[seat, unit]
            right += load(net.revision, (lap, unit, 1)) * layers.among[seat, unit]
            units &= units - 1
        store(layers.hand, (seat, 0), relu(left))
        store(layers.hand, (seat, 1), relu(right))
