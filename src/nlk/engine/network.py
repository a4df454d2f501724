"""The value network's forward pass. ``nlk.training.model`` is the same sum, for the trainer.

Every seat goes through the same three layers: each suit as it looks from that seat, then the whole
hand, then the hand beside its neighbours'. A softmax over the seats gives each its share of loss.
"""

import math

import numpy as np

from nlk.engine.inputs import FACTS, MIDDLE, RANKS
from nlk.engine.vectors import WIDTH, load, positive, relu, store, total, zero
from nlk.engine.weights import ROLES, SHAPES, Weights
from nlk.kernel.bits import lowest
from nlk.kernel.board import SEATS
from nlk.kernel.jit import Array, Struct, inlined, internal, struct, zeros

_FOLDED = ("from_bottom", "from_top")

NETWORK = struct(
    # A card's rows from the bottom and from the top, added in advance for each length of suit.
    cards=(np.float32, 2, RANKS + 1, RANKS, ROLES, WIDTH),
    **{name: (np.float32, *shape) for name, shape in SHAPES.items() if name not in _FOLDED},
)
LAYERS = struct(
    suit=(np.float32, SEATS, WIDTH),
    suits=(np.float32, SEATS, 2, WIDTH),
    hand=(np.float32, SEATS + 1, 2, WIDTH),  # The last is the mean of the others.
    among=(np.float32, SEATS, WIDTH),
)


def build_network(weights: Weights) -> Array:
    """The weights as the forward pass wants them: one struct for each phase."""
    network, arrays = zeros(2, NETWORK), weights.arrays
    for name in SHAPES.keys() - _FOLDED:
        network[name] = arrays[name]
    for length in range(1, RANKS + 1):
        from_top = arrays["from_top"][:, :, :length][:, :, ::-1]
        network["cards"][:, :, length, :length] = arrays["from_bottom"][:, :, :length] + from_top
    return network


@internal
def predict(net: Struct, inputs: Struct, layers: Struct, losses: Array) -> None:
    """Write each real seat's expected share of the loss into ``losses``."""
    seats = int(inputs.holders)
    _see_suits(net, inputs, layers, seats)
    _see_hands(net, inputs, layers, seats)
    shared = _see_neighbours(net, layers, seats)

    for seat in range(SEATS):
        losses[seat] = 0
    whole = 0.0
    for seat in range(seats):
        row = relu(load(layers.among, (seat,)) + shared) * load(net.out, (2,))
        for half in range(2):
            row += load(layers.hand, (seat, half)) * load(net.out, (half,))
        odds = math.exp(min(max(total(row), np.float32(-60)), np.float32(60)))
        losses[inputs.seat[seat]] = odds
        whole += odds
    for seat in range(SEATS):
        losses[seat] /= whole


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
            shared = load(net.length, (kind, length))
            for seat in range(seats):
                turn = seat if seat < 2 else 2 if seat == seats - 1 else 3
                store(layers.suit, (seat,), load(net.turn, (kind, turn)))
            for place in range(length):
                owner = int(inputs.owner[suit, place])
                if owner >= MIDDLE:
                    shared += load(net.cards, (kind, length, place, 3 + owner - MIDDLE))
                    continue
                after, before = _neighbours(owner, seats)
                _add(layers.suit, owner, load(net.cards, (kind, length, place, 0)))
                _add(layers.suit, after, load(net.cards, (kind, length, place, 1)))
                _add(layers.suit, before, load(net.cards, (kind, length, place, 2)))
            for seat in range(seats):
                seen = relu(load(layers.suit, (seat,)) + shared) * weight
                store(layers.suits, (seat, kind), load(layers.suits, (seat, kind)) + seen)


@inlined
def _neighbours(seat: int, seats: int) -> tuple[int, int]:
    return 0 if seat == seats - 1 else seat + 1, seats - 1 if seat == 0 else seat - 1


@inlined
def _firing(array: Array, seat: int) -> int:
    """Most units are zero, and their weights need not be read."""
    units: int = positive(load(array, (seat, 0))) | positive(load(array, (seat, 1))) << WIDTH
    return units


@inlined
def _see_hands(net: Struct, inputs: Struct, layers: Struct, seats: int) -> None:
    for seat in range(seats):
        left, right = zero(), zero()
        for fact in range(FACTS):
            left += load(net.facts, (fact, inputs.facts[seat, fact], 0))
            right += load(net.facts, (fact, inputs.facts[seat, fact], 1))
        units = _firing(layers.suits, seat)
        while units:
            unit = lowest(units)
            signal = layers.suits[seat, unit // WIDTH, unit % WIDTH]
            left += load(net.hand, (unit, 0)) * signal
            right += load(net.hand, (unit, 1)) * signal
            units ^= 1 << unit
        store(layers.hand, (seat, 0), relu(left))
        store(layers.hand, (seat, 1), relu(right))
    for half in range(2):
        row = zero()
        for seat in range(seats):
            row += load(layers.hand, (seat, half))
        store(layers.hand, (SEATS, half), row * np.float32(1 / seats))


@inlined
def _see_neighbours(net: Struct, layers: Struct, seats: int) -> Struct:
    """Fills in each seat's own part of the last layer, and returns the part that all share."""
    for seat in range(seats):
        store(layers.among, (seat,), zero())
    for seat in range(seats):
        own, onward, back = zero(), zero(), zero()
        units = _firing(layers.hand, seat)
        while units:
            unit = lowest(units)
            signal = layers.hand[seat, unit // WIDTH, unit % WIDTH]
            own += load(net.neighbours, (unit, 0)) * signal
            onward += load(net.neighbours, (unit, 1)) * signal
            back += load(net.neighbours, (unit, 2)) * signal
            units ^= 1 << unit
        after, before = _neighbours(seat, seats)
        _add(layers.among, seat, own)
        _add(layers.among, after, onward)
        _add(layers.among, before, back)
    shared = load(net.bias, (0,))
    for unit in range(2 * WIDTH):
        shared += load(net.everyone, (unit,)) * layers.hand[SEATS, unit // WIDTH, unit % WIDTH]
    return shared
