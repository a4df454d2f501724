import subprocess
import sys

from click.testing import CliRunner

from nlk import __version__
from nlk.cli import COMMANDS, main
from tests.helpers import FIXTURES

RECORD = FIXTURES / "record-v1.nlk"


def nlk(*arguments, typed=""):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "nlk", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in COMMANDS)
    assert not [name for name in ("rich", "numba", "numpy", "nlk.rules") if name in done.stderr]


def test_every_command_has_help():
    assert [name for name in COMMANDS if nlk(name, "--help").exit_code] == []


def test_the_rules_are_printed_with_their_rulings():
    output = nlk("rules").output
    assert output.count("Ruling:") == 10
    assert max(map(len, output.splitlines())) <= 80


def test_replay_checks_and_lists():
    output = nlk("replay", RECORD).output
    assert "Fair deal: the deck matches" in output
    assert "Béla concedes, and loses." in output
    assert "   1. Anna " in output
    assert "   1. " not in nlk("replay", "--check", RECORD).output


def test_replay_steps_forward_and_back():
    output = nlk("replay", "--step", "--deal", 1, RECORD, typed="\n\nb\n40\nq\n").output
    numbers = [line.split(".")[0].strip() for line in output.splitlines() if line[4:6] == ". "]
    assert numbers == ["1", "2", "1", "40"]


def test_replay_converts(tmp_path):
    nlk("replay", RECORD, "--save", tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_bytes() == (FIXTURES / "record-v1.json").read_bytes()


def test_replay_names_a_missing_file():
    result = nlk("replay", "nowhere.nlk")
    assert (result.exit_code, "nowhere.nlk: cannot be read" in result.output) == (1, True)


def test_bench_prints_speeds_and_a_fingerprint():
    lines = nlk("bench", "--threads", 2).output.splitlines()
    assert [line.split()[-1] for line in lines[:4]] == ["moves/s"] * 2 + ["nodes/s"] * 2
    # The search's part depends on rounding, and so on the processor.
    assert lines[4].startswith("Fingerprint: 17838800-4662506-")


def test_the_version_and_shell_completion():
    assert nlk("--version").output == f"nlk {__version__}\n"
    assert "_NLK_COMPLETE=zsh_complete" in nlk("completion", "zsh").output
    typed = {"_NLK_COMPLETE": "bash_complete", "COMP_WORDS": "nlk serve --pu", "COMP_CWORD": "2"}
    assert CliRunner().invoke(main, env=typed, prog_name="nlk").output == "plain,--public-url\n"
