"""Monte Carlo tree search (PUCT) for any number of holders, in both phases.

A node's value is every seat's share of the loss, and its mover selects by their own share, as in
max^n. There is no policy network: a child's prior comes from its static value, which is what the
evaluator said of it before any search. A node's value is its children's, weighted by visits. At a
chance node, where a card is drawn, it is the plain mean over the talon, so that no value depends on
a lucky sample of draws.
"""

import math

import numpy as np

from nlk.engine.search.evaluator import candidate_moves, copy_losses, evaluate, evaluate_move
from nlk.kernel import collecting, shedding
from nlk.kernel.bits import count, lowest
from nlk.kernel.board import BOARD, CARDS, SEATS
from nlk.kernel.history import position_key, push, truncate
from nlk.kernel.jit import FOR_WEBASSEMBLY, Struct, compiled, copy, inlined, struct

# A node of the tree costs a node of work, so only a larger budget fills it. A full tree goes on
# sharing out visits, but grows no more. 92 MB would be too much for a phone, which gets 6.
MAX_NODES = 1 << (16 if FOR_WEBASSEMBLY else 20)
_MAX_DEPTH = 250
C_PUCT = 1.0

_NODE = struct(
    value=(np.float32, SEATS),
    static_value=(np.float32, SEATS),
    prior=np.float32,
    visits=np.int32,
    first_child=np.int32,
    child_count=np.uint8,
    move=np.uint8,  # Under a chance node, the card that was drawn.
    exact=np.bool_,
    is_chance=np.bool_,
)
TREE = struct(
    root=BOARD,
    board=BOARD,  # The position of the node that is being visited.
    drawn=BOARD,  # Scratch, for that position after a draw.
    size=np.int64,  # The nodes in use.
    # If set, the other seats play in proportion to their priors, and gain nothing from the search.
    noisy_opponents=np.bool_,
    path=(np.int32, _MAX_DEPTH + 1),
    nodes=(_NODE, MAX_NODES),
)


@compiled
def grow(tree: Struct, evaluator: Struct, until: int) -> int:
    """Search until ``evaluator.nodes`` reaches ``until``, and return it. An empty tree starts."""
    if tree.size == 0:
        root, tree.size = tree.nodes[0], 1
        root.visits, root.child_count, root.exact = 0, 0, False
    length, moves = evaluator.history.length, evaluator.history.moves
    while evaluator.nodes < until or not tree.nodes[0].child_count:
        depth = _descend(tree, evaluator)
        leaf = tree.nodes[tree.path[depth]]
        if leaf.exact or leaf.child_count or tree.size + CARDS + 1 > MAX_NODES:
            evaluator.nodes += 1
        else:
            _expand(tree, evaluator, leaf)
        for at in range(depth, -1, -1):
            _backup(tree, tree.nodes[tree.path[at]], at)
        truncate(evaluator.history, length)
        evaluator.history.moves = moves
    return int(evaluator.nodes)


@compiled
def is_settled(tree: Struct, used: float) -> bool:
    """Whether to stop early: the second move would need most of the visits left to overtake.

    ``used`` is the share of the budget that is spent.
    """
    root, first, second = tree.nodes[0], 0, 0
    for index in range(root.first_child, root.first_child + root.child_count):
        visits = tree.nodes[index].visits
        first, second = max(first, visits), max(second, min(first, visits))
    return bool(root.child_count == 1 or 2 * (first - second) * used > root.visits * (1 - used))


@inlined
def _descend(tree: Struct, evaluator: Struct) -> int:
    """Walk to a leaf, playing the moves on ``tree.board``, and return its depth."""
    board, node, depth = tree.board, tree.nodes[0], 0
    copy(tree.root, board)
    while node.child_count and depth < _MAX_DEPTH:
        index, is_chance = _select(tree, node, int(board.turn)), node.is_chance
        depth += 1
        tree.path[depth], node = index, tree.nodes[index]
        if is_chance:
            collecting.draw(board, node.move)
        elif board.talon:
            collecting.play(board, node.move)
        else:
            shedding.play(board, node.move)
            evaluator.history.moves += 1
        if not board.talon:
            push(evaluator.history, position_key(board))
    return depth


@inlined
def _select(tree: Struct, node: Struct, seat: int) -> int:
    # Near 0 or 1 a small difference in value matters more, so scale differences to log-odds.
    scale = 1 / (node.value[seat] * (1 - node.value[seat]) + 1e-4)
    exploration = C_PUCT * math.sqrt(node.visits)
    best, best_score = 0, -np.inf
    for index in range(node.first_child, node.first_child + node.child_count):
        child = tree.nodes[index]
        score = exploration * child.prior / (1 + child.visits)
        if not node.is_chance and not _follows_prior(tree, seat):
            score -= child.value[seat] * scale
        if score > best_score:
            best, best_score = index, score
    return best


@inlined
def _follows_prior(tree: Struct, seat: int) -> bool:
    return bool(tree.noisy_opponents and seat != tree.root.turn)


@inlined
def _expand(tree: Struct, evaluator: Struct, node: Struct) -> None:
    board = tree.board
    node.is_chance = board.talon != 0 and board.must_draw
    moves = board.talon if node.is_chance else candidate_moves(board)
    node.first_child, node.child_count = tree.size, count(moves)
    tree.size += count(moves)
    total = 0.0
    for index in range(node.first_child, tree.size):
        child = tree.nodes[index]
        child.move, child.visits, child.child_count = lowest(moves), 0, 0
        if node.is_chance:
            copy(board, tree.drawn)
            collecting.draw(tree.drawn, child.move)
            child.exact = evaluate(evaluator, tree.drawn, child.static_value)
        else:
            child.exact = evaluate_move(evaluator, board, child.move, child.static_value)
        copy_losses(child.static_value, child.value)
        moves &= moves - 1
    least = 1.0
    for index in range(node.first_child, tree.size):
        least = min(least, tree.nodes[index].value[board.turn])
    for index in range(node.first_child, tree.size):
        child = tree.nodes[index]
        # Under a chance node, every card is as likely as any other.
        child.prior = 1 if node.is_chance else _prior(tree, least, child.value[board.turn])
        total += child.prior
    for index in range(node.first_child, tree.size):
        tree.nodes[index].prior /= total


@inlined
def _prior(tree: Struct, least: float, loss: float) -> float:
    """The best move's odds of losing over this one's, to the power 1.5.

    For a seat that plays by its priors alone, the power is 3. WebAssembly has no ``pow``.
    """
    ratio = _odds(least) / _odds(loss)
    return ratio * (ratio * ratio if _follows_prior(tree, tree.board.turn) else math.sqrt(ratio))


@inlined
def _odds(chance: float) -> float:
    return (chance + 1e-5) / (1 - chance + 1e-5)


@inlined
def _backup(tree: Struct, node: Struct, depth: int) -> None:
    node.visits += 1
    if not node.child_count:
        return
    # The static value counts as one visit. The root has none, and a chance node needs none.
    total = np.float32(0 if node.is_chance or depth == 0 else 1)
    for seat in range(SEATS):
        node.value[seat] = total * node.static_value[seat]
    for index in range(node.first_child, node.first_child + node.child_count):
        child = tree.nodes[index]
        weight = child.prior if node.is_chance else child.prior + np.float32(child.visits)
        total += weight
        for seat in range(SEATS):
            node.value[seat] += weight * child.value[seat]
    for seat in range(SEATS):
        node.value[seat] /= total
