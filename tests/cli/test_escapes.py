"""Nothing that a user names or types can steer the terminal."""

import logging
import os

import pytest
from click.testing import CliRunner

from nlk.cli import main
from nlk.rules.errors import printable
from tests.helpers import FIXTURES

# It sets the window's title, clears the screen in two ways, and turns the line round.
HOSTILE = "a\x1b]0;title\x07\x1b[2J\x9b2J\r\u202eb"
SPELLED = r"a\x1b]0;title\x07\x1b[2J\x9b2J\r\u202eb"

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such names")


def shown(command):
    """With ``color``, Click strips nothing, as at a terminal."""
    arguments = [word.replace("NAME", HOSTILE) for word in command.split()]
    done = CliRunner().invoke(main, arguments, color=True, catch_exceptions=False)
    assert not set(done.output) & set("\x1b\x07\x9b\r\u202e")
    return done.output


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        *("NAME", "--NAME", "rules NAME", "replay --NAME", "--language hu replay --NAME"),
        *("replay NAME", "review NAME --language ja", "play --resume NAME", "puzzles NAME/x"),
        *("bench NAME", "serve --site NAME", "data backup x --data NAME", "arena NAME.npz greedy"),
    ],
)
def test_an_error_spells_them_out(command):
    assert r"\x1b]0;title" in shown(command)


def test_so_does_a_complaint_about_a_file_that_exists(tmp_path):
    (tmp_path / HOSTILE).write_bytes((FIXTURES / "record-v1.nlk").read_bytes())
    assert SPELLED in shown("replay NAME --deal 99")
    assert SPELLED in shown("review NAME --seat 99")


def test_an_error_of_the_system_that_no_command_expects_names_the_file():
    assert f"{SPELLED * 20}: File name too long" in shown(f"puzzles {'NAME' * 20}/x")


def test_so_does_the_log(caplog):
    shown("rules --help")
    logging.getLogger("nlk").warning("Cannot read %s", HOSTILE)
    assert caplog.messages == [f"Cannot read {SPELLED}"]


def test_ordinary_names_stay_as_they_are():
    name = "C:\\Játékok\\さくら\u3000👩\u200d👧\u00a0♥.nlk"
    assert printable(name) == name
