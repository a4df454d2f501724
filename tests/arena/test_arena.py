import csv
import json
import shlex
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from nlk.arena import run_duel
from nlk.cli import main
from tests.helpers import FIXTURES, wait_until

PYTHON = shlex.quote(Path(sys.executable).as_posix())
EXAMPLE = shlex.quote((Path(__file__).parents[2] / "examples" / "thrifty_bot.py").as_posix())


def arena(*arguments):
    return CliRunner().invoke(main, ["arena", *map(str, arguments)], catch_exceptions=False)


def timeless(found):
    """A report without the timings, which never repeat."""
    for row in found["bots"]:
        del row["ms_a_move"], row["longest_ms"]
    return found


def report(*arguments):
    return timeless(json.loads(arena(*arguments, "--format", "json").stdout))


def test_equal_bots_measure_1():
    assert run_duel(["greedy", "greedy"], decks=20)["bots"][0]["loss_share"] == 1
    first = run_duel(["random", "random"], decks=60)["bots"][0]
    assert first["low"] < 1 < first["high"]


def test_any_number_of_workers_gives_the_same_result():
    bots = ("best:nodes=40", "random", "casual")
    assert timeless(run_duel(bots, decks=6)) == report(*bots, "--decks", 6, "--workers", 2)


def test_the_sequential_test_stops_early():
    found = report("greedy", "random", "--test", "--gain", 0.3)
    assert (found["verdict"], found["decks"]) == ("stronger", 30)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_then_the_same_command_gives_the_unbroken_result(tmp_path, request):
    arguments = ("greedy", "random", "--decks", "80", "--workers", "1")
    command = [sys.executable, "-m", "nlk", "arena", *arguments]
    # A shell's background job, such as a CI run, would pass on that Ctrl-C is ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(partial(signal.signal, signal.SIGINT, before))
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        journals = tmp_path / "data" / "arena"
        wait_until(lambda: any(p.read_text().count("\n") > 3 for p in journals.glob("*.jsonl")))
        run.send_signal(signal.SIGINT)
        assert run.communicate()[1].endswith(b"Run the same command to go on.\n")
    [journal] = journals.glob("*.jsonl")
    with journal.open("a") as file:
        file.write('{"scores": [{"los')
    resumed = report(*arguments)
    assert not journal.exists()
    assert resumed == timeless(run_duel(arguments[:2], decks=80))


def test_a_version_1_journal_goes_on_but_only_for_its_own_duel(tmp_path):
    journal = shutil.copy(FIXTURES / "arena-v1.jsonl", tmp_path)
    assert "after 3 decks" in arena("greedy", "random", "--decks", 4, "--journal", journal).stderr
    assert "other bots" in arena("random", "greedy", "--journal", journal).stderr


def test_a_journal_from_before_a_house_rule_existed_had_its_default(tmp_path):
    journal = tmp_path / "old.jsonl"
    journal.write_text((FIXTURES / "arena-v1.jsonl").read_text().replace(', "take": "bottom"', ""))
    duel = ("greedy", "random", "--decks", 3, "--journal", journal)
    assert "other bots, limits, rules" in arena(*duel, "--take", "lowest").stderr
    assert "after 3 decks" in arena(*duel).stderr


def test_the_literal_rules_are_played_and_reported(tmp_path):
    duel = ("greedy", "greedy", "--decks", 3, "--workers", 1, "--journal")
    usual = report(*duel, tmp_path / "usual")
    literal = report(*duel, tmp_path / "literal", "--rules", "literal")
    assert literal["rules"] == usual["rules"] | {"trick": "played", "take": "lowest"}
    assert literal["moves_a_deal"] != usual["moves_a_deal"]
    table = arena(*duel, tmp_path / "literal", "--rules", "literal").stdout
    assert "House rules: trick: played, take: lowest" in table
    assert "House rules" not in arena(*duel, tmp_path / "usual").stdout


def test_the_example_bot_plays_and_csv_has_its_row():
    output = arena(f"{PYTHON} {EXAMPLE}", "greedy", "--decks", 3, "--format", "csv").stdout
    row = next(csv.DictReader(output.splitlines()))
    assert (row["failures"], row["deals"], "thrifty" in row["bot"]) == ("0", "12", True)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["greedy"], "name 2 to 4 bots"),
        (["gredy", "random"], "'gredy' is neither a bot"),
        (["best:depth=3", "random"], "takes no 'depth=3'"),
        (["best:network=none.npz", "random"], "none.npz: cannot be read"),
        (["best", "random", "--ms", "nan"], "not a number"),
    ],
)
def test_a_bad_start_gets_a_clear_error(arguments, error):
    assert error in arena(*arguments).stderr
