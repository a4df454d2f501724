"""An author's bot in each command and environment that takes one."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from nlk import (
    BotFailure,
    Deal,
    Limits,
    Match,
    NlkError,
    Record,
    make_bot,
    read_record,
    write_record,
)
from nlk.adapters.gymnasium import NlkEnv
from nlk.arena.entrants import parse_entrant
from nlk.bots.outside import _find
from nlk.record import view_to_json
from nlk.remote_seat import RemoteSeat
from nlk.terminal.saved_match import SavedMatch
from tests.bots.authors import BOTS, VIEW, write
from tests.cli.test_commands import nlk
from tests.helpers import shedding

pytestmark = pytest.mark.usefixtures("folder")

EXAMPLE = Path(__file__).parents[2] / "examples" / "thrifty_bot.py"
LINK = "http://127.0.0.1/t/BCDFGH#seat=" + "k" * 22
MOVE = json.dumps({"op": "move"} | view_to_json(VIEW)) + "\n"


def test_the_installed_script_finds_a_bot_whose_prints_stay_out_of_the_replies():
    command = [Path(sysconfig.get_path("scripts"), "nlk"), "engine", "--bot", "mine:Chatty"]
    done = subprocess.run(command, input=MOVE * 2, capture_output=True, text=True)
    assert done.stdout == '{"move":"Ad"}\n' * 2
    assert all(text in done.stderr for text in ("loading", "thinking", "from a library"))


def test_the_engine_answers_on_after_a_bot_raises(caplog):
    replies = nlk("engine", "--bot", "mine:Broken", typed=MOVE * 3).stdout.splitlines()
    assert replies == ['{"error":"the bot raised KeyError: 0"}'] * 3
    assert caplog.text.count("Traceback") == 1


def test_play_seats_a_bot_and_goes_on_only_when_it_is_named_again():
    bot = "a folder with a rather long name/Mine.py:Last"
    write(bot.removesuffix(":Last"), BOTS)
    output = nlk("play", "g.nlk", "--watch", "--seed", 1, "--bot", bot).output
    assert f'nlk play "g.nlk" --seed 1 --bot "{bot}"' in output
    before = Path("g.nlk").read_bytes()
    refused = nlk("play", "g.nlk")
    assert 'name the bot again: nlk play "g.nlk" --bot BOT' in refused.stderr
    assert (refused.exit_code, Path("g.nlk").read_bytes()) == (1, before)
    assert nlk("play", "g.nlk", "--seed", 1, "--bot", bot).exit_code == 0
    _, second = read_record("g.nlk").match.deals
    deal = second.rewind(0)
    while not deal.result:
        deal = deal.play(deal.legal_moves()[-1])
    assert deal == second


def test_a_built_in_bot_with_limits_need_not_be_named_again():
    assert "--bot" not in nlk("play", "g.nlk", "--bot", "Greedy:nodes=5,ms=1").output
    assert nlk("play", "g.nlk").exit_code == 0
    assert set(read_record("g.nlk").bots.values()) == {"greedy:nodes=5,ms=1"}
    nlk("play", "plain.nlk", "--bot", "random")
    assert "--bot is for a new game" in nlk("play", "plain.nlk", "--bot", "mine:Last").stderr


def test_a_saved_game_stays_true_of_who_played():
    nlk("play", "g.nlk", "--watch", "--seed", 1, "--bot", "mine:Last")
    before = Path("g.nlk").read_bytes()
    assert "no bot named 'mine:Last'" in nlk("play", "g.nlk").stderr
    for other in "random", "mine:Chatty":
        refusal = nlk("play", "g.nlk", "--bot", other).stderr
        assert "'mine:Last' has played" in refusal
        assert 'nlk play "g.nlk" --bot greedy' in refusal
    assert Path("g.nlk").read_bytes() == before
    assert '--bot "greedy"' in nlk("play", "g.nlk", "--seed", 1, "--bot", "greedy").output
    record = read_record("g.nlk")
    assert set(record.bots.values()) == {"mine:Last"}
    assert record.replaced_moves == {1: choices_in(record.match.deals[1])}


def choices_in(deal):
    steps = range(len(deal.view.steps))
    return tuple(step for step in steps if len(deal.rewind(step).legal_moves()) > 1)


def test_undo_takes_back_the_marks_of_replaced_moves():
    write_record(Record(tuple("ABCD"), Match(4), {1: "mine:Broken"}), "g.nlk")
    match = SavedMatch(read_record("g.nlk"), Path("g.nlk"), seed=1)
    match.cut(None)
    match.deal = Deal.from_position(shedding("7c 7d|8c 9c|Tc Td|Jc").position)
    match.deal = match.deal.play("7c")
    match.mark_replaced()
    match.deal = match.deal.play("8c")
    assert match.record.replaced_moves == {0: (1,)}
    match.undo()
    match.deal = match.deal.play("7c").play("9c")
    assert not match.record.replaced_moves


def test_play_tells_of_a_raising_bot_once_and_finishes_the_deal():
    result = nlk("play", "g.nlk", "--watch", "--seed", 1, "--bot", "mine:Broken")
    assert (result.stderr.count("Traceback"), "Greedy makes" in result.stderr) == (1, True)
    record = read_record("g.nlk")
    assert record.match.deals[0].result
    assert record.replaced_moves == {0: choices_in(record.match.deals[0])}


def test_play_saves_nothing_for_a_bot_that_cannot_be_loaded():
    result = nlk("play", "g.nlk", "--bot", "mine:Lost")
    assert (result.exit_code, Path("g.nlk").exists()) == (1, False)
    assert "has no 'Lost'" in result.stderr


@pytest.mark.parametrize("given", [["mine:Last"], ["--", "mine.py:Last"], ["--bot", "mine:Last"]])
def test_connect_seats_a_bot(given, monkeypatch):
    monkeypatch.setattr(RemoteSeat, "run", lambda seat: seat._choose(view_to_json(VIEW)))
    assert "the seat is gone: Ad" in nlk("connect", LINK, *given).stderr


def test_connect_tells_of_a_raising_bot_once_and_greedy_moves():
    said = []
    seat = RemoteSeat(LINK, make_bot("mine:Broken"), Limits(), said.append)
    assert [seat._choose(view_to_json(VIEW)) for _ in range(2)] == ["7c", "7c"]
    assert "".join(said).count("Traceback") == 1


def test_gymnasium_takes_a_name_a_class_or_an_object():
    class Last:
        def choose(self, view):
            return view.legal_moves()[-1]

    def episode(opponent):
        env = NlkEnv(opponent=opponent)
        env.reset(seed=1)
        while not env.step(env.action_masks().argmax())[2]:
            pass
        return env.deal

    assert episode("mine:Last") == episode(Last) == episode(Last()) != episode("greedy")


def test_an_opponent_that_raises_ends_the_episode():
    env = NlkEnv(opponent="mine:Broken")

    def play():
        env.reset(seed=1)
        while True:
            env.step(env.action_masks().argmax())

    with pytest.raises(BotFailure, match="KeyError") as failure:
        play()
    assert isinstance(failure.value.__cause__, KeyError)
    with pytest.raises(NlkError, match="episode is over"):
        env.step(0)


def test_a_command_that_ends_in_a_bots_name_is_a_program():
    assert parse_entrant("python -m nlk engine --bot mine.py:Last").is_program


def test_a_bare_python_is_the_one_with_nlk_unless_another_is_activated(folder, monkeypatch):
    other = folder / "env" / ("python.exe" if os.name == "nt" else "python")
    write(other, "")
    other.chmod(0o755)
    monkeypatch.setenv("PATH", str(other.parent))
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)
    program = parse_entrant(f'python "{EXAMPLE.as_posix()}"').outside(30)
    try:
        assert program.choose(VIEW) == make_bot(f"{EXAMPLE}:Thrifty").choose(VIEW)
    finally:
        program.close()
    assert _find("python3") == sys.executable
    monkeypatch.setenv("VIRTUAL_ENV", str(other.parent))
    assert Path(_find("python")) == other
