import json
import random
from statistics import fmean

import pytest

from nlk import Deal, Record, View, write_record
from nlk.display.replay import every_view
from nlk.engine import solve
from nlk.record import position_from_json
from nlk.review import advise, judge, review
from nlk.review.budget import Budget, finish
from nlk.review.luck import luck_of
from nlk.review.puzzles import bundled_puzzles, mine
from tests.cli.test_commands import nlk
from tests.helpers import FIXTURES, after, cards, collecting, fresh_deal, played_out, shedding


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
    unforced = [at for at, view in enumerate(every_view(deal.view)) if len(view.legal_moves()) > 1]
    assert [choice["step"] for choice in found["choices"]] == unforced
    assert len(found["draws"]) == 28
    worst = max(found["choices"], key=lambda choice: choice["cost"])
    assert found["moments"][0]["step"] == worst["step"]


def test_luck_is_how_far_the_card_lowered_each_seats_chance_to_lose():
    # Two hearts are left. Seat 0 draws one and seat 1 the other, and hearts will be trump.
    view = collecting(
        "7c 8c 9d Td Js Ks 8h|7d 8d 9s Ts Jc Kc 9h|7s 8s 9c Tc Ad Kd Qh Th|Ac As Qc Qs Qd Jd Kh Jh"
    )
    ace, seven = (finish(luck_of(Budget(), view, card)) for card in cards("Ah 7h"))
    assert ace["luck"][0] > 0.02 < seven["luck"][1]
    assert ace["luck"][1] < -0.02 > seven["luck"][0]
    assert ace["expected"] == seven["expected"]
    for draw in (ace, seven):
        left = [mean - luck for mean, luck in zip(draw["expected"], draw["luck"], strict=True)]
        afterwards = advise(view.play(f"draw:{draw['card']}"), nodes=100)["loses"]
        assert left == pytest.approx(afterwards, abs=2e-4)
    assert ace["luck"] == pytest.approx([-luck for luck in seven["luck"]], abs=2e-4)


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
    nlk("puzzles", tmp_path / "mined.json", "--count", 1, "--workers", 1, "--seed", 89)
    first = mine(89, 0)  # Few deals have a puzzle, but this seed's first one does.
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
    assert "You play 7♣" not in play("7c\nno\n", "--warn")
    assert "You play 7♣" in play("7c\nyes\n", "--warn")
