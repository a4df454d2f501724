import json
import random
from statistics import fmean

import pytest

from nlk import Deal, Record, View, write_record
from nlk.engine import solve
from nlk.record import position_from_json
from nlk.review import judge, review
from nlk.review.luck import luck_of
from nlk.review.puzzles import bundled_puzzles, mine
from tests.cli.test_commands import nlk
from tests.helpers import FIXTURES, after, fresh_deal, played_out, shedding


@pytest.fixture(scope="module")
def reviewed():
    deal = played_out(fresh_deal())
    return deal, review(deal, nodes=300)


def test_the_chart_runs_from_the_deal_to_its_result(reviewed):
    deal, found = reviewed
    assert len(found["chances"]) == len(deal.view.steps) + 1
    assert all(sum(row) == pytest.approx(1, abs=0.002) for row in found["chances"])
    assert found["chances"][-1] == [deal.result.share(seat) for seat in range(4)]


def test_only_real_choices_are_judged_and_the_costliest_is_explained_first(reviewed):
    deal, found = reviewed
    assert all(len(deal.rewind(c["step"]).legal_moves()) > 1 for c in found["choices"])
    assert len(found["draws"]) == 28
    worst = max(found["choices"], key=lambda choice: choice["cost"])
    assert found["moments"][0]["step"] == worst["step"]


def test_luck_averages_zero_over_the_cards_that_could_come():
    view = played_out(fresh_deal(), stop=48).view
    view = view.play("keep") if view.position.drawn else view
    lucks = [luck_of(view, card)["luck"] for card in view.position.talon]
    assert max(map(max, lucks)) > 0.005
    assert [fmean(seat) for seat in zip(*lucks, strict=True)] == pytest.approx([0] * 4, abs=1e-3)


def test_a_planted_blunder_in_a_solved_ending_is_always_found():
    rng = random.Random(1)
    for puzzle in list(bundled_puzzles().values())[::4]:
        view = View.at(position_from_json(puzzle["position"]))
        blunder = rng.choice([m for m in view.legal_moves() if str(m) != puzzle["solution"]])
        choice = judge(view, blunder, nodes=50)
        assert (choice["better"], choice["cost"], choice["exact"]) == (puzzle["solution"], 1, True)
        assert judge(view, puzzle["solution"], nodes=50)["cost"] == 0


def test_the_error_rate_tells_a_weak_bot_from_a_strong_one():
    def rate(bot):
        found = review(played_out(fresh_deal(), bot), nodes=200)
        return fmean(player["error_rate"] for player in found["players"])

    assert rate("greedy") > 2 * rate("expert")


def test_every_puzzle_has_one_saving_move_that_greedy_misses():
    puzzles = bundled_puzzles().values()
    assert len(puzzles) >= 300
    assert {puzzle["level"] for puzzle in puzzles} == {1, 2, 3}
    for puzzle in puzzles:
        position = position_from_json(puzzle["position"])
        assert list(map(str, solve(position).best)) == [puzzle["solution"]]
        greedy = played_out(Deal.from_position(position), stop=1).view.steps[0].move
        assert str(greedy) != puzzle["solution"]


def test_the_command_mines_what_the_library_does(tmp_path):
    nlk("puzzles", tmp_path / "mined.json", "--count", 1, "--workers", 1, "--seed", 7)
    first = next(filter(None, (mine(7, number) for number in range(200))))
    assert json.loads((tmp_path / "mined.json").read_text())["puzzles"] == [first]


def test_the_command_names_the_blunder(tmp_path):
    deal = after(Deal.from_position(shedding("7c Ad|8c||").position), "7c 8c")
    write_record(Record.of(deal, ("[red]Anna", "B", "C", "D")), tmp_path / "deal.nlk")
    text = " ".join(nlk("review", tmp_path / "deal.nlk").output.split())
    assert "1. [red]Anna: Play 7♣. Very bad. Better: Play A♦, by 100 points. (Exact.)" in text
    assert "escapes by force" in text
    assert "大悪手" in nlk("review", tmp_path / "deal.nlk", "--language", "ja").output
    found = json.loads(nlk("review", tmp_path / "deal.nlk", "--format", "json").output)
    assert found["players"][0]["grades"]["very_bad"] == 1
    assert "so no deal 9" in nlk("review", FIXTURES / "record-v1.nlk", "--deal", 9).output


def test_hints_and_warnings_in_the_terminal(tmp_path):
    def play(typed, *options, bots=(1, 2, 3)):
        match = Record.of(Deal.from_position(shedding("7c Ad|8c||").position)).match
        write_record(
            Record(tuple("ABCD"), match, dict.fromkeys(bots, "greedy")), tmp_path / "g.nlk"
        )
        return " ".join(nlk("play", tmp_path / "g.nlk", *options, typed=typed).output.split())

    assert "Best: Play A♦. Chance to lose 0%. (Exact.)" in play("hint\n")
    assert "hints are off" in play("hint\n", bots=(2, 3))
    assert "Hints are on for everyone." in play("hint\n", "--hints", bots=(2, 3))
    assert "A plays 7♣" not in play("7c\nno\n", "--warn")
    assert "A plays 7♣" in play("7c\nyes\n", "--warn")
