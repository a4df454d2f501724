import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from nlk import Deal, Record, read_record, write_record
from nlk.cli import main
from nlk.rules import full_deck
from tests.helpers import collecting, shedding

NAMES = ("Anna", "[bold]Béla", "Cili", "Dóra")


def play(*arguments, typed=""):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], typed, catch_exceptions=False)


def saved(tmp_path, view, names=NAMES):
    write_record(Record.of(Deal.from_position(view.position), names), tmp_path / "game.nlk")
    return tmp_path / "game.nlk"


def moves(path):
    return [str(step.move) for step in read_record(path).match.deals[-1].view.steps]


def test_a_person_plays_whole_deals_through_a_pipe(tmp_path):
    # Something in every round of these is legal; what is not gets refused and asked again.
    typed = "\n".join(["draw", "keep", *map(str, full_deck(4)), "take", "yes", ""]) * 300
    path = tmp_path / "game.nlk"
    result = play(path, "--seed", 1, "--deals", 2, "--bot", "greedy", typed=typed)
    first, second = read_record(path).match.deals
    assert second.result
    assert second.dealer == first.result.loser
    assert result.output.count("Losses:") == 2
    assert "\x1b" not in result.output


def test_the_end_of_input_loses_nothing(tmp_path):
    setup = ("--seed", 5, "--bot", "greedy")
    play(tmp_path / "whole.nlk", *setup, typed="d\nk\n" * 4)
    assert "--resume" in play(*setup, typed="d\nk\n").output
    play("--resume", typed="d\nk\n" * 3)
    [resumed] = (tmp_path / "data" / "games").iterdir()
    assert moves(resumed) == moves(tmp_path / "whole.nlk")


def test_ctrl_c_loses_nothing(tmp_path, monkeypatch):
    answers = iter(["draw"])

    def ask(*_):
        for answer in answers:
            return answer
        raise KeyboardInterrupt

    monkeypatch.setattr("nlk.terminal.keyboard.ask", ask)
    path = saved(tmp_path, collecting("9h|8c|Qs|Ad"))
    assert play(path).exit_code == 0
    assert len(moves(path)) == 1


@pytest.mark.parametrize(
    "typed", ["give 1", "g1", "1", "give", "GIVE:1", "give [BOLD]b", "ｇｉｖｅ　１"]
)
def test_ways_to_give(tmp_path, typed):
    path = saved(tmp_path, collecting("9h|8c|Qs|Ad"))
    assert "Anna gives 9♥ to [bold]Béla." in play(path, typed=typed + "\n").output


def test_refusal_help_and_undo(tmp_path):
    path = saved(tmp_path, shedding("9c Th|Ac Ah|7d|8d", table="Jc"))
    output = play(path, typed="9c\nhelp\n\n♥10\nAH\nundo\ntake\n").output
    assert "9♣ does not beat J♣" in output
    assert "undo (u)" in output
    assert "more than one move" in output
    assert moves(path) == ["Th", "take"]


def test_a_concession_can_be_undone(tmp_path):
    path = saved(tmp_path, shedding("9c Th|Ac Ah|7d|8d"))
    assert "Béla concedes" in play(path, typed="9c\nconcede\nundo\n").output
    assert (moves(path), read_record(path).match.deals[0].result) == (["9c"], None)


def test_the_largest_hand_and_widest_names_fit_80_columns(tmp_path):
    hand = " ".join(map(str, full_deck(9)[1:]))
    path = saved(tmp_path, shedding(f"{hand}|2c|||||||"), ("桜" * 40,) * 9)
    lines = play(path, typed="help\n").output.split("Saved in")[0].splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert "  2♥ 3♥ 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ 10♥ J♥ Q♥ K♥ A♥  (trump)" in lines


def test_a_file_that_is_no_record_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("shopping")
    result = play(path)
    assert (result.exit_code, path.read_text()) == (1, "shopping")
    assert "notes.txt: line 1: not an NLK record" in result.output


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--resume"], "no game to resume"),
        (["--players", "4", *["--name", "x"] * 5], "5 people do not fit in 4 seats"),
        (["--name", "a\x1b"], "control characters"),
        (["no/such/folder/game.nlk"], "cannot be saved"),
    ],
)
def test_a_bad_start_gets_a_clear_error(arguments, error):
    result = play(*arguments)
    assert result.exit_code
    assert error in result.output


def test_a_pipe_with_an_old_code_page_and_stray_bytes():
    done = subprocess.run(
        [sys.executable, "-m", "nlk", "play", "--bot", "greedy", "--seed", "1"],
        input=b"\xff\xfe\n",
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "is not a move" in done.stdout.decode()
    assert "♣" in done.stdout.decode()


def test_undos_mark_their_deal_and_add_up_over_sittings(tmp_path):
    path = saved(tmp_path, shedding("9c Th|Ac Ah|7d|8d"))
    play(path, typed="undo\n9c\n")
    assert path.read_text("utf-8").startswith("NLK record 1\n")
    play(path, typed="undo\nTh\n")
    play(path, typed="undo\nconcede\nyes\n")
    record = read_record(path)
    assert (len(record.match.deals), record.undos) == (2, {0: 2})
