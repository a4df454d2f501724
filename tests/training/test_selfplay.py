from collections import Counter

import numpy as np
import pytest

from nlk.engine.network.features import FEATURE_VALUES, HOUSE_RULES, IS_STRANGER
from nlk.engine.network.weights import load_weights
from nlk.engine.search.evaluator import new_evaluator
from nlk.kernel.board import ZOBRIST_KEYS
from nlk.kernel.convert import pack
from nlk.kernel.jit import compiled, new
from nlk.kernel.rng import new_rng
from nlk.training.episode import EPISODE, Settings, play_episode
from nlk.training.groups import BATCH_SIZES, wanted_shares
from nlk.training.habits import GREEDY, Habits
from nlk.training.league import Member
from nlk.training.returns import lambda_returns
from nlk.training.rounds import round_tasks
from nlk.training.selfplay import play_deals
from nlk.training.starts import move_a_card
from tests.helpers import ALL_RULES, shedding


@compiled
def moved(board, rng):
    move_a_card(board, rng)


@compiled
def played(learner, stranger, episode, settings):
    return play_episode(learner, stranger, episode, settings)


def self_play(settings, size):
    return play_deals(load_weights(), load_weights(), settings, 1, size)


def episode_from(view, settings, seed=1):
    """Seat 0 is the learner's, and the others are strangers'."""
    learner, stranger = new_evaluator(load_weights()), new_evaluator(load_weights())
    episode, learner["strangers"] = new(EPISODE), ~1
    episode["boards"][0], episode["rng"] = pack(view.position), new_rng(seed)
    return episode, played(learner, stranger, episode, settings), learner, stranger


@pytest.fixture(scope="module")
def examples():
    return self_play(Settings(0.8), 20_000)


def test_self_play_repeats_and_gives_shares_of_one_loss(examples):
    assert np.array_equal(self_play(Settings(0.8), 20_000).targets, examples.targets)
    assert examples.targets.sum(1) == pytest.approx(1, abs=1e-4)
    assert examples.inputs["features"].max() < FEATURE_VALUES


def test_self_play_meets_every_combination_of_house_rules(examples):
    inputs = examples.inputs[examples.inputs["phase"] == 1]
    assert set(inputs["features"][:, 0, HOUSE_RULES].tolist()) == set(range(len(ALL_RULES)))


def test_every_size_of_table_gets_its_share_of_the_examples(examples):
    found = Counter(zip(examples.inputs["phase"], examples.inputs["holders"], strict=True))
    for group in BATCH_SIZES:
        assert found[group] / found.total() == pytest.approx(wanted_shares()[group], rel=0.3)
    shedding_rows = [size for (phase, _), size in BATCH_SIZES.items() if phase == 2]
    assert BATCH_SIZES[2, 9] >= sum(shedding_rows) / 10


def test_the_network_is_told_which_seats_are_strangers(examples):
    assert not examples.inputs["features"][:, :, IS_STRANGER].any()
    inputs = self_play(Settings(0.8, among_strangers=True), 2000).inputs
    assert (inputs["features"][:, :, IS_STRANGER].sum(1) == inputs["holders"] - 1).all()


def test_td_lambda_says_how_much_of_a_target_is_the_final_result():
    def share_of_results(td_lambda):
        targets = self_play(Settings(td_lambda, epsilon=0.0, whole_share=1.0), 2000).targets
        # A result gives the whole loss to one seat, or after a draw an equal part to several.
        loses = targets > targets.max(1, keepdims=True) - 1e-4
        return ((targets * loses).sum(1) > 0.9999).mean()

    assert share_of_results(1.0) > 0.9
    assert share_of_results(0.5) < 0.5


def test_returns_are_those_worked_out_on_paper():
    """Three holders and a λ of 1/8 a lap give each move a λ of 1/2. Seat 0's chance is followed."""
    episode = new(EPISODE)
    episode["boards"][:7] = pack(shedding("7c|8c|9c|").position)
    steps = episode["steps"]
    steps["value"][:7, 0] = [0.3, 0.5, 0.2, 0.6, 0.9, 0.4, 1.0]
    steps["explored"][2], steps["best_next"][2, 0] = True, 0.1
    steps["best_next"][3, 0] = 0.77  # Left by a stranger's choice, and of no account.
    returns = np.zeros((6, 9), np.float32)

    lambda_returns(episode, 6, 1 / 8, returns)
    # From the end: 1, (0.4 + 1) / 2, (0.9 + 0.7) / 2; the cut; (0.2 + 0.1) / 2, (0.5 + 0.15) / 2.
    assert returns[:, 0] == pytest.approx([0.325, 0.15, 0.1, 0.8, 0.7, 1.0])

    steps["exact"][4] = True
    lambda_returns(episode, 6, 1 / 8, returns)
    assert returns[3:, 0] == pytest.approx([0.9, 0.9, 1.0])


def test_a_return_runs_through_the_strangers_moves_to_the_real_result():
    view = shedding("7c 9d Jh Qs 8s|8c Td 7h As Kd|9c 7s Qh Ad Jc|Tc Ks Jd 8h Qd")
    settings = Settings(1.0, epsilon=0.0, whole_share=1.0, habits=Habits(slips=1.0))
    for seed in range(10):
        episode, length, _, _ = episode_from(view, settings, seed)
        steps, returns = episode["steps"][: length + 1], np.zeros((length, 9), np.float32)
        lambda_returns(episode, length, 1.0, returns)
        first_known = next((step for step in steps if step["exact"]), steps[-1])
        assert returns[0] == pytest.approx(first_known["value"])
        assert not steps["explored"].any()


def test_a_stranger_knows_the_same_earlier_positions_as_the_learner():
    view = shedding("7c 9d Jh Qs 8s|8c Td 7h As Kd|9c 7s Qh Ad Jc|Tc Ks Jd 8h Qd")
    longest = 0
    for seed in range(10):
        _, _, *players = episode_from(view, Settings(0.8, habits=Habits(slips=0.5)), seed)
        ours, theirs = (one["history"]["keys"][: one["history"]["length"]] for one in players)
        assert ours.tolist() == theirs.tolist()
        longest = max(longest, len(theirs))
    assert longest > 2


def test_a_position_with_moved_cards_has_the_key_of_its_new_hands():
    board, rng, seen = pack(shedding("7c|8c Td 7h|9c 7s Qs|").position), new_rng(1), set()
    for _ in range(20):
        moved(board, rng)
        hands = board["hands"].tolist()
        held = [
            ZOBRIST_KEYS[seat, card]
            for seat, hand in enumerate(hands)
            for card in range(52)
            if hand >> card & 1
        ]
        assert board["key"] == np.bitwise_xor.reduce(held)
        assert [bool(hand) for hand in hands[:4]] == [True, True, True, False]
        seen.add(int(board["key"]))
    assert len(seen) > 10


def test_a_round_meets_equals_and_strangers_but_an_exploiters_only_its_victim():
    own, victim = load_weights(), Member("victim", object(), GREEDY)

    def company(league, settings):
        tasks = (task for name in "abc" for task in round_tasks(own, league, settings, name))
        return {(other is own, how.among_strangers) for _, other, how, *_ in tasks}

    assert company([], Settings(0.8)) == {(True, False), (True, True)}
    assert company([victim], Settings(0.8)) == {(True, False), (True, True), (False, True)}
    assert company([victim], Settings(0.8, among_strangers=True)) == {(False, True)}
