"""All that ``driver`` may call of the compiled code, in both builds.

Each function takes structs and then numbers, and returns an integer or nothing. A struct is chosen
by its parameter's name, from ``STRUCTS``, so the driver passes only the numbers. Whatever is longer
than a number goes through the mailbox.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from nlk.engine.search import playouts
from nlk.engine.search.evaluator import EVALUATOR, LEAF_CARDS, copy_losses
from nlk.engine.search.tree import TREE, grow, is_settled
from nlk.engine.solver.tricks import SOLVER, clear_solver, outcome_for_mover
from nlk.kernel.board import BOARD, CARDS, SEATS
from nlk.kernel.convert import read_position, read_view
from nlk.kernel.jit import Struct, compiled, inlined, struct
from nlk.kernel.numbering import DRAW
from nlk.rules.view import MOVE_LIMIT

MAILBOX = struct(
    inbox=(np.int64, MOVE_LIMIT + 100),  # Room for a position, and the most moves since.
    outbox=(np.float64, (CARDS + 1) * (2 + SEATS)),  # Room for `list_root_moves`.
    board=BOARD,  # The inbox's position, once it is read.
)
# For a search or a playout, `solver` must be the evaluator's own.
STRUCTS = {
    "mailbox": MAILBOX,
    "tree": TREE,
    "evaluator": EVALUATOR,
    "solver": SOLVER,
    "playout": playouts.PLAYOUT,
}


@compiled
def run_solver(mailbox: Struct, solver: Struct, budget: int) -> int:
    """The outcome for the mover of the inbox's position. The outbox gets the nodes spent."""
    read_position(mailbox.inbox, mailbox.board)
    solver.budget = budget
    outcome = outcome_for_mover(mailbox.board, solver)
    mailbox.outbox[0] = budget - solver.budget
    return outcome


@compiled
def begin_search(
    mailbox: Struct, tree: Struct, evaluator: Struct, spent: int, playing: int, use_solver: int
) -> None:
    """Make the inbox's view the root of an empty tree, with ``spent`` nodes already counted."""
    read_view(mailbox.inbox, tree.root, evaluator.history)
    tree.size, tree.noisy_opponents = 0, playing != 0
    evaluator.strangers = ~(1 << tree.root.turn) if playing else 0
    evaluator.nodes, evaluator.max_solver_cards = spent, LEAF_CARDS if use_solver else 0


@compiled
def list_root_moves(mailbox: Struct, tree: Struct) -> int:
    """Write a row for each move to the outbox, and return their count.

    A row is the move, its visits, and each player's share of the loss after it.
    """
    root = tree.nodes[0]
    if root.is_chance:
        _write_row(mailbox, 0, DRAW, root, tree.root.players)
        return 1
    for row in range(root.child_count):
        child = tree.nodes[root.first_child + row]
        _write_row(mailbox, row, child.move, child, tree.root.players)
    return int(root.child_count)


@inlined
def _write_row(mailbox: Struct, row: int, move: int, node: Struct, players: int) -> None:
    at = row * (2 + players)
    mailbox.outbox[at], mailbox.outbox[at + 1] = move, node.visits
    for seat in range(players):
        mailbox.outbox[at + 2 + seat] = node.value[seat]


@compiled
def seed_playouts(mailbox: Struct, playout: Struct) -> None:
    """Start the playouts' random numbers from the inbox's one number."""
    playout.rng[0] = mailbox.inbox[0]


@compiled
def play_out(mailbox: Struct, evaluator: Struct, playout: Struct, max_nodes: int) -> int:
    """Play the inbox's view out once, and return the nodes spent. The outbox gets the losses."""
    read_view(mailbox.inbox, mailbox.board, evaluator.history)
    evaluator.nodes, evaluator.max_solver_cards, evaluator.strangers = 0, LEAF_CARDS, 0
    playouts.play(evaluator, mailbox.board, playout, max_nodes)
    copy_losses(playout.value, mailbox.outbox)
    return int(evaluator.nodes)


ENTRY_POINTS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(clear_solver, run_solver),
        *(begin_search, grow, is_settled, list_root_moves),
        *(seed_playouts, play_out),
    )
}


@cache
def structs_of(name: str) -> tuple[str, ...]:
    """The names of the structs that an entry point takes, in order."""
    parameters = inspect.signature(ENTRY_POINTS[name]).parameters
    return tuple(parameter for parameter in parameters if parameter in STRUCTS)
