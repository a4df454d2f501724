import json
import shlex

import pyarrow.parquet as pq
import pytest

from nlk import View, engine, solve
from nlk.adapters import action_of
from nlk.adapters.parquet import SelfPlay, write_deals
from nlk.adapters.search_targets import search_targets
from nlk.bots.spec import parse_bot
from nlk.record import position_from_json
from nlk.rules.house_rules import DEFAULT_RULES
from tests.cli.test_commands import nlk
from tests.helpers import FIXTURES, shedding

BOTS = """
class Last:
    def choose(self, view):
        return view.legal_moves()[-1 if len(view.steps) < 9 else 0]

class Broken:
    def choose(self, view):
        return 1 / 0
"""


def selfplay(path, *arguments):
    return nlk("selfplay", path, "--deals", 1, "--workers", 1, *arguments)


def rows_of(bot, search=None):
    return SelfPlay(parse_bot(bot), 4, DEFAULT_RULES, 0, search).deal(0).to_pylist()


def check_search_columns(rows):
    view = View.at(position_from_json(json.loads(rows[0]["position"])))
    for row in rows:
        assert row["legal_actions"] == [action_of(view, move) for move in view.legal_moves()]
        assert len(row["visits"]) == len(row["move_values"]) == len(row["legal"])
        assert sum(row["values"]) == pytest.approx(1, abs=1e-5)
        most = max(row["visits"])
        tried = [v for v, n in zip(row["move_values"], row["visits"], strict=True) if n == most]
        assert most > 0
        assert row["values"][row["seat"]] == min(tried)
        if row["exact"]:
            assert row["values"].index(1) == solve(view, max_nodes=10_000).loser
        view = view.play(row["move"])
    assert {row["exact"] for row in rows} == {False, True}


def test_a_search_adds_columns_to_those_of_version_1(tmp_path):
    plan = SelfPlay(parse_bot("greedy"), 4, DEFAULT_RULES, 0, search=100)
    stored = pq.read_table(FIXTURES / "selfplay-v2.parquet")
    command = stored.schema.metadata[b"nlk_command"].decode()
    write_deals(tmp_path / "deals.parquet", plan, [plan.deal(0)], command)
    ours = pq.read_table(tmp_path / "deals.parquet")
    assert ours.schema.equals(stored.schema, check_metadata=True)
    assert ours.schema.metadata[b"nlk_version"] == b"2"
    first = pq.read_table(FIXTURES / "selfplay-v1.parquet", filters=[("deal", "=", 0)])
    for table in (ours, stored):
        assert table.select(first.column_names).to_pylist() == first.to_pylist()
        check_search_columns(table.to_pylist())


def test_cards_that_play_alike_share_a_value_and_the_lowest_has_the_visits():
    view = shedding("7c 8c Ad 9s Kh|9c Kd 7s 8h|Tc Qd 8s|Ac 7d Js")
    found, searched = search_targets(view, 300, None), engine.evaluate(view, 300)
    assert [*map(str, view.legal_moves()[:2])] == ["7c", "8c"]
    assert found["move_values"][0] == found["move_values"][1]
    assert found["visits"][0] > found["visits"][1] == 0
    assert sum(found["visits"]) == sum(root.visits for root in searched.root_moves)
    assert found["values"] == searched.losses


def test_a_solved_ending_marks_its_best_moves():
    assert search_targets(shedding("7c Ad|8c||"), 100, None) == {
        "values": (0, 1, 0, 0), "exact": True, "move_values": [1, 0], "visits": [0, 1]
    }  # fmt: skip


def test_a_bots_options_count_and_its_network_also_searches():
    assert rows_of("best:nodes=0") == rows_of("skilled")
    theirs = rows_of(f"skilled:network={FIXTURES / 'network-v1.npz'}", search=100)[0]
    view = View.at(position_from_json(json.loads(theirs["position"])))
    for network, is_same in ((FIXTURES / "network-v1.npz", True), (None, False)):
        assert (theirs["values"] == [*search_targets(view, 100, network)["values"]]) == is_same


def test_an_authors_bot_plays_and_its_fault_is_told_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my players.py").write_text(BOTS)
    assert selfplay("deals.parquet", "--bot", "my players.py:Last", "--search", 100).exit_code == 0
    table, kept = pq.read_table("deals.parquet"), (tmp_path / "deals.parquet").read_bytes()
    assert all(row["move"].startswith(row["legal"][-1]) for row in table.to_pylist()[:9])
    check_search_columns(table.to_pylist())
    assert "my players.py:Last" in shlex.split(table.schema.metadata[b"nlk_command"].decode())

    failed = selfplay("deals.parquet", "--bot", "my players.py:Broken", "--deals", 3)
    assert (failed.exit_code, failed.stderr.count("return 1 / 0")) == (1, 1)
    assert "my players.py:Broken raised ZeroDivisionError" in failed.stderr
    assert (tmp_path / "deals.parquet").read_bytes() == kept
