"""Ctrl-C before the command has begun."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import nlk

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
MODULE, FUNCTION = PROJECT["project"]["scripts"]["nlk"].split(":")
STARTS = {
    "script": f"from {MODULE} import {FUNCTION}; {FUNCTION}()",
    "module": "import runpy; runpy.run_module('nlk', run_name='__main__')",
}
# Sends a real Ctrl-C from within the first call of the function that is named by ``moment``.
INTERRUPTING = """
import signal, sys

def interrupt(frame, event, _):
    is_ours = "nlk.cli" in sys.modules
    if is_ours and f"{{frame.f_globals.get('__name__')}}:{{frame.f_code.co_name}}" == {moment!r}:
        sys.setprofile(None)
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.{handler})
sys.setprofile(interrupt)
{start}
"""


def python(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def interrupted(moment, start="script", handler="default_int_handler"):
    code = INTERRUPTING.format(moment=moment, start=STARTS[start], handler=handler)
    ended = python("-c", code, "rules", "--language", "en")
    return ended.returncode, ended.stderr.strip()


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    "moment",
    [
        "click:<module>",
        "importlib._bootstrap:cb",  # A callback, whose exception Python prints and drops.
        "nlk.cli:_LazyGroup",
        "click.core:_main_shell_completion",  # The last thing before click's own handling.
    ],
)
def test_ctrl_c_before_click_handles_it_prints_no_traceback(moment, start):
    assert interrupted(moment, start) == (130, "")


def test_once_the_command_runs_ctrl_c_is_its_own():
    assert interrupted("nlk.cli.rules:command") == (1, "Aborted!")


def test_a_background_job_goes_on_ignoring_ctrl_c():
    assert interrupted("click:<module>", handler="SIG_IGN") == (0, "")


def test_nothing_is_imported_before_the_guard_is_up():
    code = (
        f"import sys; sys.path.insert(0, {str(Path(nlk.__file__).parents[1])!r}); "
        f"before = set(sys.modules); import {MODULE}; print(*sorted(set(sys.modules) - before))"
    )
    assert python("-S", "-c", code).stdout.split() == ["nlk", MODULE]
