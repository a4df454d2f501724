import json
import shlex
import subprocess
import sys
import threading

import pytest

from nlk import NlkError
from nlk.arena import run_duel, run_tournament
from tests.arena.test_arena import PYTHON, arena, timeless

MODULE = """
class Faulty:
    def choose(self, view):
        print("thinking")
        if len(view.steps) % 10 == 9:
            raise KeyError(len(view.steps))
        return view.legal_moves()[0]

def stuck(view):
    while len(view.steps) > 60:
        try:
            sum(range(1000))
        except Exception:
            pass
    return view.legal_moves()[0]
"""
# It fails at three requests of a run, and counts them in a file, as it is started anew each time.
NOW_AND_THEN = """
import json, pathlib, sys
from nlk.record import view_from_json

tally = pathlib.Path(__file__).with_name("tally")
for line in sys.stdin:
    with tally.open("a") as file:
        file.write("x")
    if tally.stat().st_size in (3, 6, 9):
        {fault}
        sys.stdout.flush()
    else:
        request = json.loads(line)
        view = view_from_json({{key: request[key] for key in request if key != "op"}})
        print(json.dumps({{"move": str(view.legal_moves()[0])}}), flush=True)
"""
SCRIPT = """
import json
from nlk.arena import run_duel

class First:
    def choose(self, view):
        return view.legal_moves()[0]

print(json.dumps(run_duel([First(), "greedy"], decks=2, workers=2)))
"""


class First:
    def choose(self, view):
        return view.legal_moves()[0]


class Broken:
    def choose(self, view):
        return 1 / 0


def run_in(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)


def test_an_object_of_a_script_with_no_main_guard_plays_on_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    on_workers = json.loads(run_in(tmp_path, "script.py").stdout)
    assert timeless(on_workers) == timeless(run_duel([First(), "greedy"], decks=2))


def test_a_traceback_comes_once_and_prints_stay_out_of_the_report(tmp_path):
    (tmp_path / "mine.py").write_text(MODULE)
    duel = ("mine:Faulty", "greedy", "--decks", "3", "--workers", "1", "--format", "json")
    result = run_in(tmp_path, "-m", "nlk", "arena", *duel)
    assert json.loads(result.stdout)["bots"][0]["failures"]["raised KeyError"] > 6
    assert result.stderr.count("Traceback") == result.stderr.count("raise KeyError(") == 1
    assert "thinking" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm signal.")
def test_a_bot_that_hangs_is_stopped_and_shown_where(tmp_path, caplog):
    (tmp_path / "mine.py").write_text(MODULE)
    duel = (f"{tmp_path / 'mine.py'}:stuck", "greedy", "--decks", 1, "--workers", 1)
    assert "of its choices: it hung" in arena(*duel, "--timeout", 0.3).stderr
    assert (caplog.text.count("File "), "in stuck" in caplog.text) == (1, True)
    assert "Overdue" not in caplog.text


@pytest.mark.parametrize("side", [0, 1])
def test_a_program_that_never_moved_gets_no_score_and_leaves_no_journal(
    side, tmp_path, caplog, capfd
):
    bots = ["greedy"]
    bots.insert(side, f"{PYTHON} -S nosuch.py")
    result = arena(*bots, "--workers", 1, "--decks", (1, 10**6)[side])
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nosuch.py never moved, and gets no score: it crashed" in result.stderr
    assert (caplog.text + capfd.readouterr().err).count("can't open file") == 1
    assert not list((tmp_path / "data" / "arena").iterdir())


def test_a_tournament_with_a_bot_that_never_moved_keeps_nothing(tmp_path, caplog):
    files = {"journal": tmp_path / "journal", "records": tmp_path / "deals"}
    with pytest.raises(NlkError, match=r"Broken never moved.*raised ZeroDivisionError"):
        run_tournament(["greedy", "random", Broken], **files)
    assert caplog.text.count("Traceback") == 1
    assert run_tournament(["greedy", "random", First], decks=1, **files)["decks"] == 1


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("import time; time.sleep(60)", "hung"),
        ("break", "crashed"),
        ("print('hello')", "answered with no move"),
        ("""print('{"move": "give:9"}')""", "played illegally"),
    ],
)
def test_a_program_that_breaks_is_named_and_the_run_goes_on(code, named, tmp_path):
    script = tmp_path / "program.py"
    script.write_text(NOW_AND_THEN.format(fault=code))
    program = f"{PYTHON} {shlex.quote(script.as_posix())}"
    report = run_duel([program, "greedy"], decks=1, timeout=1 if named == "hung" else 10)
    assert report["deals"] == 4
    assert report["bots"][0]["failures"][named] >= 3
    assert report["bots"][0]["replaced_share"] < 0.2


class Unsendable(First):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"bots": "greedy"}, "give the bots as a list"),
        ({"bots": ["greedy"] * 5}, "name 2 to 4 bots"),
        ({"bots": [7, "greedy"]}, "is no bot"),
        ({"bots": {"": "greedy", "b": "greedy"}}, "must not be empty"),
        ({"bots": [Unsendable(), "greedy"], "workers": 2}, "cannot be sent to the workers"),
        ({"players": 3}, "players must be a whole number from 4 to 9"),
        ({"decks": 0}, "decks must be"),
        ({"workers": 0}, "workers must be"),
        ({"gain": float("nan")}, "gain must be"),
        ({"timeout": -1}, "timeout must be"),
    ],
)
def test_a_bad_argument_gets_a_clear_error(arguments, error):
    with pytest.raises(NlkError, match=error):
        run_duel(**{"bots": ["greedy", "random"]} | arguments)
