"""Ctrl-C before the command has begun."""

import subprocess
import sys

INTERRUPTED_IMPORT = """
import runpy, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == "click":
        raise KeyboardInterrupt

sys.addaudithook(interrupt)
runpy.run_module("nlk", run_name="__main__")
"""


def test_ctrl_c_during_the_imports_prints_no_traceback():
    command = [sys.executable, "-c", INTERRUPTED_IMPORT, "rules"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (130, "")
