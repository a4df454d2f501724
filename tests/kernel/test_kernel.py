import os
import subprocess
import sys

import numpy as np
import pytest

from nlk import make_bot
from nlk.kernel.board import BOARD
from nlk.kernel.convert import pack, read_view
from nlk.kernel.game import DRAWN, LOST, ONGOING, greedy_move, shed
from nlk.kernel.history import HISTORY
from nlk.kernel.jit import compiled, new
from nlk.kernel.numbering import move_at, view_numbers
from nlk.kernel.rollouts import random_deals
from tests.helpers import ALL_RULES, after, fresh_deal, shedding
from tests.kernel.differential import check_deals


@compiled
def greedy(board):
    return greedy_move(board)


@compiled
def step(board, history, move):
    return shed(board, history, move)


@compiled
def read(numbers, board, history):
    read_view(numbers, board, history)


def pack_view(view, history):
    read(np.array(view_numbers(view)), board := new(BOARD), history)
    return board


def test_the_kernel_and_the_rules_library_agree():
    seen = check_deals(0, 900, whole_board_every=5)
    assert all(seen[players, rules] for players in range(4, 10) for rules in ALL_RULES)
    assert seen["drawn"] >= 3


@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_kernels_greedy_is_the_protocols(rules):
    deal, bot = fresh_deal(7, rules=rules), make_bot("greedy")
    while not deal.result:
        move = bot.choose(deal.view)
        assert move_at(greedy(pack(deal.position)), deal.position) == move
        deal = deal.play(move)


def test_a_packed_view_keeps_its_repetitions():
    view, history = (
        after(shedding("7c As|Ad|Ks Qs|"), "7c take Ks take " * 5 + "7c take Ks"),
        new(HISTORY),
    )
    assert step(pack_view(view, history), history, 52) == DRAWN


@pytest.mark.parametrize(
    ("made", "move", "state"), [(9998, 52, ONGOING), (9999, 52, DRAWN), (9999, 48, LOST)]
)
def test_the_move_limit(made, move, state):
    history = new(HISTORY)
    board = pack_view(shedding("Ac|8c||", table="7c"), history)
    history["moves"] = made
    assert step(board, history, move) == state


def test_threads_do_not_change_the_totals():
    totals = random_deals(5, 1700, seed=3)
    assert random_deals(5, 1700, seed=3, threads=3) == totals != random_deals(5, 1700, seed=4)
    assert sum(totals.losses) + totals.draws == 1700


def rollout_in_new_process(cache):
    code = "from nlk.kernel.rollouts import random_deals, _play\n"
    code += "print(random_deals(4, 9), len(_play.stats.cache_hits))"
    env = os.environ | {"NLK_CACHE": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()


def test_it_runs_cold_then_warm_and_with_no_cache_at_all(tmp_path):
    totals = random_deals(4, 9)
    assert rollout_in_new_process(tmp_path) == f"{totals} 0"
    assert rollout_in_new_process(tmp_path) == f"{totals} 1"
    (tmp_path / "file").touch()
    assert rollout_in_new_process(tmp_path / "file") == f"{totals} 0"
