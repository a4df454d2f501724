import sys

import pytest

from tests.bots.authors import BOTS, TRAP, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with ``mine.py`` and ``trap.py``. It is not on Python's path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [place for place in sys.path if place])
    write("mine.py", BOTS)
    write("trap.py", TRAP)
    return tmp_path
