"""A best-first search for any number of holders, in both phases.

Each node holds every seat's share of the loss. The mover of a node steers the next visit toward
the child that is best for that seat, and toward those that looked good at first sight (PUCT). A
node's value is its children's, weighted by visits; where a card is drawn, their plain mean. So the
tree grows in long lines along likely play, and no value hangs on a lucky sample of draws.
"""

import math

import numpy as np

from nlk.engine.evaluator import choices, copy_losses, evaluate, evaluate_move
from nlk.kernel import collecting, shedding
from nlk.kernel.bits import count, lowest
from nlk.kernel.board import BOARD, CARDS, SEATS
from nlk.kernel.history import forget, position_key, remember
from nlk.kernel.jit import Struct, compiled, copy, inlined, struct

MAX_NODES = 1 << 20
_MAX_DEPTH = 250
_CURIOSITY = 1.0
# A move's first share of the visits is its odds against the best move's, to this power.
_SHARPNESS, _FALLIBLE_SHARPNESS = 1.5, 3.0

_NODE = struct(
    value=(np.float32, SEATS),
    first_sight=(np.float32, SEATS),
    prior=np.float32,
    visits=np.int32,
    first_child=np.int32,
    children=np.uint8,
    move=np.uint8,  # Below a draw, the card that came.
    exact=np.bool_,
    draws=np.bool_,
)
TREE = struct(
    root=BOARD,
    board=BOARD,
    drawn=BOARD,
    size=np.int64,
    # The others play by first sight, with slips, and do not find what a search would.
    fallible=np.bool_,
    path=(np.int32, _MAX_DEPTH + 1),
    nodes=(_NODE, MAX_NODES),
)


@compiled
def grow(tree: Struct, ev: Struct, until: int) -> None:
    """Search until ``ev.nodes`` reaches ``until``. A tree of size 0 starts afresh at its root."""
    if tree.size == 0:
        root, tree.size = tree.nodes[0], 1
        root.visits, root.children, root.exact = 0, 0, False
    length, moves = ev.history.length, ev.history.moves
    while ev.nodes < until or not tree.nodes[0].children:
        depth = _descend(tree, ev)
        leaf = tree.nodes[tree.path[depth]]
        if leaf.exact or leaf.children or tree.size + CARDS + 1 > MAX_NODES:
            ev.nodes += 1
        else:
            _expand(tree, ev, leaf)
        for at in range(depth, -1, -1):
            _update(tree, tree.nodes[tree.path[at]], at)
        forget(ev.history, length)
        ev.history.moves = moves


@compiled
def is_settled(tree: Struct, used: float) -> bool:
    """Whether the runner-up would need most of the remaining visits to become the best move."""
    root, first, second = tree.nodes[0], 0, 0
    for index in range(root.first_child, root.first_child + root.children):
        visits = tree.nodes[index].visits
        first, second = max(first, visits), max(second, min(first, visits))
    return bool(root.children == 1 or 2 * (first - second) * used > root.visits * (1 - used))


@inlined
def _descend(tree: Struct, ev: Struct) -> int:
    """Walk to a leaf, playing the moves on ``tree.board``, and return its depth."""
    board, node, depth = tree.board, tree.nodes[0], 0
    copy(tree.root, board)
    while node.children and depth < _MAX_DEPTH:
        index, draws = _select(tree, node, int(board.turn)), node.draws
        depth += 1
        tree.path[depth], node = index, tree.nodes[index]
        if draws:
            collecting.draw(board, node.move)
        elif board.talon:
            collecting.play(board, node.move)
        else:
            shedding.play(board, node.move)
            ev.history.moves += 1
        if not board.talon:
            remember(ev.history, position_key(board))
    return depth


@inlined
def _select(tree: Struct, node: Struct, seat: int) -> int:
    # Near 0 and 1 small differences are large ones in odds, so measure in odds.
    scale = 1 / (node.value[seat] * (1 - node.value[seat]) + 1e-4)
    curiosity = _CURIOSITY * math.sqrt(node.visits)
    best, best_score = 0, -np.inf
    for index in range(node.first_child, node.first_child + node.children):
        child = tree.nodes[index]
        score = curiosity * child.prior / (1 + child.visits)
        if not node.draws and not _is_fallible(tree, seat):
            score -= child.value[seat] * scale
        if score > best_score:
            best, best_score = index, score
    return best


@inlined
def _is_fallible(tree: Struct, seat: int) -> bool:
    return bool(tree.fallible and seat != tree.root.turn)


@inlined
def _expand(tree: Struct, ev: Struct, node: Struct) -> None:
    board = tree.board
    node.draws = board.talon != 0 and board.must_draw
    moves = board.talon if node.draws else choices(board)
    node.first_child, node.children = tree.size, count(moves)
    tree.size += count(moves)
    sharpness = (
        0.0
        if node.draws
        else _FALLIBLE_SHARPNESS
        if _is_fallible(tree, int(board.turn))
        else _SHARPNESS
    )
    whole = 0.0
    for index in range(node.first_child, tree.size):
        child = tree.nodes[index]
        child.move, child.visits, child.children = lowest(moves), 0, 0
        if node.draws:
            copy(board, tree.drawn)
            collecting.draw(tree.drawn, child.move)
            child.exact = evaluate(ev, tree.drawn, child.first_sight)
        else:
            child.exact = evaluate_move(ev, board, child.move, child.first_sight)
        copy_losses(child.first_sight, child.value)
        moves &= moves - 1
    least = 1.0
    for index in range(node.first_child, tree.size):
        least = min(least, tree.nodes[index].value[board.turn])
    for index in range(node.first_child, tree.size):
        child = tree.nodes[index]
        child.prior = (_odds(least) / _odds(child.value[board.turn])) ** sharpness
        whole += child.prior
    for index in range(node.first_child, tree.size):
        tree.nodes[index].prior /= whole


@inlined
def _odds(chance: float) -> float:
    return (chance + 1e-5) / (1 - chance + 1e-5)


@inlined
def _update(tree: Struct, node: Struct, depth: int) -> None:
    node.visits += 1
    if not node.children:
        return
    whole = np.float32(0 if node.draws or depth == 0 else 1)
    for seat in range(SEATS):
        node.value[seat] = whole * node.first_sight[seat]
    for index in range(node.first_child, node.first_child + node.children):
        child = tree.nodes[index]
        weight = child.prior if node.draws else child.prior + np.float32(child.visits)
        whole += weight
        for seat in range(SEATS):
            node.value[seat] += weight * child.value[seat]
    for seat in range(SEATS):
        node.value[seat] /= whole
