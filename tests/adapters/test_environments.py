import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pyarrow.parquet as pq
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from nlk import Deal, IllegalMove, NlkError, View
from nlk.adapters import action_of, legal_mask, move_of, observe, openspiel, pettingzoo
from nlk.adapters.batched import BatchedEnv
from nlk.adapters.gymnasium import NlkEnv
from nlk.kernel.numbering import CARD_AT
from nlk.record import position_from_json
from nlk.rules import Collecting, Draw
from nlk.rules.house_rules import PRESETS
from tests.arena.test_arena import report
from tests.cli.test_commands import nlk
from tests.helpers import ALL_RULES, FIXTURES, collecting, fresh_deal, played_out, shedding

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLES = pytest.mark.parametrize(
    ("players", "rules"), list(zip((4, 5, 6, 9), ALL_RULES, strict=True))
)


def cards_at(seen, plane):
    return [str(CARD_AT[card]) for card in np.flatnonzero(seen[52 * plane :][:52])]


def test_an_observation_is_as_documented():
    seen = observe(shedding("7c Ad|8c|9s|", table="7d Td", turn=1, size=4, take="lowest"))
    planes = [cards_at(seen, plane) for plane in range(8)]
    assert planes == [["8c"], ["9s"], [], ["7c", "Ad"], ["7d", "Td"], [], ["Td"], []]
    assert seen[8 * 52 :].tolist() == [1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 4, 2, 0, 1]
    view = collecting("7h|Ks Ad|9c|Qd").play("draw:Tc")
    assert sorted(observe(view)[6 * 52 :][:52])[-5:] == [1, 1, 1, 1, 2]
    assert (cards_at(observe(view), 7), np.flatnonzero(legal_mask(view)).tolist()) == (
        ["Tc"],
        [54, 56],
    )


@pytest.mark.parametrize("seat", [-1, 4, 400])
def test_a_seat_that_does_not_exist_cannot_observe(seat):
    with pytest.raises(NlkError, match=f"the seats are 0 to 3, not {seat}"):
        observe(fresh_deal().view, seat)


def test_no_observation_depends_on_the_talons_order():
    dealt = fresh_deal().deck[:4]
    deals = [
        Deal.from_deck(4, dealt, dealer=0).with_talon_shuffled(random.Random(n)) for n in (1, 2)
    ]
    assert deals[0].talon != deals[1].talon
    env, seen = pettingzoo.NlkEnv(), []
    for env.deal in deals:
        seen.append([env.observe(agent)["observation"].tolist() for agent in env.possible_agents])
    assert seen[0] == seen[1]


@TABLES
@pytest.mark.filterwarnings("ignore::UserWarning")  # It advises against any masked observation.
def test_pettingzoo_passes_its_own_tests(players, rules, capsys):
    api_test(pettingzoo.env(players, rules), num_cycles=1500)
    seed_test(lambda: pettingzoo.env(players, rules))
    render_test(lambda render_mode: pettingzoo.env(players, rules, render_mode))
    assert "▶ Seat" in capsys.readouterr().out


def test_a_pettingzoo_deal_hands_out_one_loss():
    env, total = pettingzoo.env(5), 0
    env.reset(seed=1)
    with pytest.raises(IllegalMove, match="no drawn card"):
        env.step(54)
    for _ in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        total += reward
        env.step(None if over else np.flatnonzero(seen["action_mask"])[0])
    assert total == pytest.approx(-1)


@TABLES
@pytest.mark.filterwarnings("ignore:action .* is illegal")
def test_gymnasium_passes_its_own_check(players, rules):
    check_env(gymnasium.make("NLK-v0", players=players, rules=rules, opponent="random").unwrapped)


def test_an_illegal_gymnasium_action_says_why():
    lenient, strict = NlkEnv(), NlkEnv(strict=True)
    lenient.reset(seed=1)
    with pytest.warns(UserWarning, match="action 54 is illegal.*no drawn card"):
        assert lenient.step(54)[1:3] == (-1, True)
    strict.reset(seed=1)
    with pytest.raises(NlkError, match="an action is 0 to 57, not 60"):
        strict.step(60)


@TABLES
def test_openspiel_passes_its_own_test(players, rules):
    game = pyspiel.load_game(f"python_nlk(players={players},trick={rules.trick},take={rules.take})")
    pyspiel.random_sim_test(game, num_sims=1, serialize=players == 4, verbose=False)
    state, rng = game.new_initial_state(), random.Random(1)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    assert state.view.position.rules == rules
    assert sum(pickle.loads(pickle.dumps(state)).returns()) == pytest.approx(-1)


def test_an_openspiel_draw_is_a_chance_node_over_the_whole_talon():
    state = openspiel.state_of(collecting("7h|Ks|9c|Qd")).child(53)
    assert [chance for _, chance in state.chance_outcomes()] == [1 / 28] * 28


def test_openspiels_mcts_plays_in_the_arena():
    bot = f'"{sys.executable}" "{EXAMPLES / "openspiel_bot.py"}"'
    figures = report(bot, "greedy", "--decks", 1, "--nodes", 3, "--workers", 1)
    assert (figures["deals"], figures["bots"][0]["failures"]) == (4, {})


@TABLES
def test_the_batched_environment_follows_the_rules_library(players, rules):
    def view_of(seen):
        stacks = tuple((CARD_AT[np.flatnonzero(seen[52 * seat :])[0]],) for seat in range(players))
        return View.at(Collecting(stacks, 0, rules=rules))

    env, rng, ended = BatchedEnv(3, players, rules), random.Random(1), 0
    batch = env.reset(seed=1)
    views = list(map(view_of, batch.observations))
    while ended < 4:
        for at, view in enumerate(views):
            assert (batch.observations[at] == observe(view)).all()
            assert (batch.masks[at] == legal_mask(view)).all()
        moves = [rng.choice(view.legal_moves()[:2] + view.legal_moves()[:1] * 5) for view in views]
        batch = env.step([action_of(*pair) for pair in zip(views, moves, strict=True)])
        for at, (view, move) in enumerate(zip(views, moves, strict=True)):
            assert move_of(view, action_of(view, move)) == move
            if move == Draw():
                left = set(cards_at(batch.observations[at], players + 1))
                [move] = [Draw(card) for card in view.position.talon if str(card) not in left]
            views[at] = view = view.play(move)
            assert batch.done[at] == bool(view.result)
            if view.result:
                assert -batch.rewards[at] == pytest.approx(
                    [*map(view.result.share, range(players))]
                )
                views[at], ended = view_of(batch.observations[at]), ended + 1


def test_one_illegal_action_moves_no_deal_of_the_batch():
    env, twin = BatchedEnv(2), BatchedEnv(2)
    with pytest.raises(NlkError, match=r"action 52 is illegal in deal 1, where \[53"):
        env.step([53, 52])
    with pytest.raises(NlkError, match="must be 2 whole numbers"):
        env.step([53.0, 53.0])
    assert (env.step([53, 53]).observations == twin.step([53, 53]).observations).all()


def test_self_play_exports_to_parquet(tmp_path):
    nlk("selfplay", tmp_path / "deals.parquet", "--deals", 2, "--bot", "greedy", "--workers", 1)
    rows = pq.read_table(tmp_path / "deals.parquet").to_pylist()
    view = View.at(position_from_json(json.loads(rows[0]["position"])))
    for row in (row for row in rows if row["deal"] == 0):
        assert row["observation"] == observe(view).tolist()
        view = view.play(row["move"])
    assert rows[0]["losses"] == list(map(view.result.share, range(4)))
    assert pq.read_schema(tmp_path / "deals.parquet").metadata[b"nlk_version"] == b"1"
    assert pq.read_table(FIXTURES / "selfplay-v1.parquet").to_pylist() == rows


def test_self_play_under_the_literal_rules_says_so_in_every_row(tmp_path):
    options = ("--deals", 1, "--bot", "greedy", "--workers", 1, "--rules", "literal")
    nlk("selfplay", tmp_path / "deals.parquet", *options)
    table = pq.read_table(tmp_path / "deals.parquet")
    for row in table.to_pylist():
        assert position_from_json(json.loads(row["position"])).rules == PRESETS["literal"]
        assert row["observation"][-2:] == [1, 1]
    assert b"--take lowest --trick played" in table.schema.metadata[b"nlk_command"]


def test_positions_draw_themselves_without_the_talons_order():
    deal = played_out(fresh_deal(), stop=3)
    assert deal._repr_html_() == deal.view._repr_html_() == deal.position._repr_html_()
    assert deal.deck[0].face in deal._repr_html_()
    assert deal.deck[-1].face not in deal._repr_html_()
    assert "Trump ♥" in shedding("7c|8c||").position._repr_html_()


@pytest.mark.parametrize(
    ("module", "library"),
    [("pettingzoo",) * 2, ("gymnasium",) * 2, ("openspiel", "pyspiel"), ("parquet", "pyarrow")],
)
def test_a_missing_extra_is_named_with_its_command(module, library):
    code = f"import sys; sys.modules['{library}'] = None; import nlk.adapters.{module}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"pip install '.[{module}]'" in done.stderr
