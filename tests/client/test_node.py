"""Runs the client's unit tests, which are JavaScript, as part of the one test command."""

import subprocess
from pathlib import Path

import pytest

SUITES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.node
@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.name)
def test_the_clients_logic(suite):
    run = subprocess.run(
        ["node", "--test", suite], capture_output=True, encoding="utf-8", timeout=120, check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
