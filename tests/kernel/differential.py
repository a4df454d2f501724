"""The kernel plays deals, and the rules library must agree with every move.

The long run: ``python -m tests.kernel.differential 1000000``.
"""

import itertools
import sys
from collections import Counter

import numpy as np

from nlk import View
from nlk.arena.workers import Workers
from nlk.kernel import collecting
from nlk.kernel.bits import lowest
from nlk.kernel.board import BOARD
from nlk.kernel.convert import empty_board, pack
from nlk.kernel.game import DRAWN, ONGOING, advance, greedy_move, legal_moves
from nlk.kernel.history import HISTORY
from nlk.kernel.jit import compiled, copy, new
from nlk.kernel.numbering import CARD_AT, DRAW, NUMBER_OF, move_at
from nlk.kernel.rng import bernoulli, new_rng, random_member
from nlk.rules import Collecting, Draw
from tests.helpers import ALL_RULES

# Small tables get most of the deals: they reach the ends of both phases in far fewer moves.
PLAYERS = [4] * 38 + [5] * 6 + [6] * 3 + [7, 8, 9]
# The share of random moves. Pure greedy play is what goes in circles.
NOISE = [0.0] * 24 + [0.1] * 24 + [1.0]
SETTINGS = list(itertools.product(NOISE, PLAYERS, ALL_RULES))


@compiled
def trace(board, history, rng, noise, boards, moves):
    """Each move's row has the legal moves, the mover, the move and any card drawn."""
    collecting.deal(board, board.players, rng)
    for at in range(len(moves)):
        copy(board, boards[at])
        move = (
            random_member(rng, legal_moves(board)) if bernoulli(rng, noise) else greedy_move(board)
        )
        moves[at, 0], moves[at, 1], moves[at, 2] = legal_moves(board), board.turn, move
        state = advance(board, history, move, rng)
        moves[at, 3] = (
            lowest(boards[at].talon ^ board.talon) if boards[at].talon ^ board.talon else -1
        )
        if state != ONGOING:
            return at + 1, state
    return 0, ONGOING


def assert_same(position, board):
    fields = ["hands", "table", "talon", "turn", "holders"]
    if isinstance(position, Collecting):
        fields += ["drawn", "must_draw"]
    else:
        fields += ["trumps", "key", "trick_size", "played"]
    packed = pack(position)
    for name in fields:
        assert packed[name].tolist() == board[name].tolist(), (name, position)


def check_deals(first, last, whole_board_every=1):
    """Legal moves and the turn are compared at every move, and whole boards as often as asked."""
    history, boards, rows = new(HISTORY), np.zeros(11_000, BOARD), np.zeros((11_000, 4), np.int64)
    seen = Counter()
    for number in range(first, last):
        noise, players, rules = SETTINGS[number * 499 % len(SETTINGS)]
        board = empty_board(players, rules)
        length, state = trace(board, history, new_rng(number << 20), noise, boards, rows)
        stacks = tuple((CARD_AT[card],) for card in boards[0]["top"][:players])
        view = View.at(Collecting(stacks, 0, rules=rules))
        for at, (legal, turn, move, card) in enumerate(rows[:length].tolist()):
            theirs = sum([1 << NUMBER_OF[option] for option in view.legal_moves()])
            assert (theirs, view.turn) == (legal, turn), (number, at)
            if (number * 37 + at) % whole_board_every == 0:
                assert_same(view.position, boards[at])
            drew = move == DRAW and card >= 0
            view = view.play(Draw(CARD_AT[card]) if drew else move_at(move, view.position))
        assert view.position.holders == [s for s in range(9) if board["holders"] >> s & 1], number
        assert view.result, number
        assert (view.result.loser is None) == (state == DRAWN), number
        seen.update({"deals": 1, "moves": length, "drawn": state == DRAWN, (players, rules): 1})
    return seen


def main(deals, first=0, workers=None):
    tasks = [(at, min(at + 5000, deals), 400) for at in range(first, deals, 5000)]
    seen = Counter()
    with Workers(workers) as pool:
        for part in pool.results(check_deals, tasks):
            seen += part
            print(
                "{deals:,} deals, {moves:,} moves, {drawn:,} drawn: all agree".format_map(seen),
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
