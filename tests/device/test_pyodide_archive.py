"""Fetching Pyodide, with a stand-in for npm."""

import base64
import hashlib
import subprocess
from pathlib import Path

import pytest

from nlk import NlkError
from nlk.device.site import pyodide

PUBLISHED = b"The published archive."


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Each run gives the next of these archives, or fails for ``None``."""
    answers = []

    def run(command, **_):
        if (archive := answers.pop(0)) is None:
            return subprocess.CompletedProcess(command, 1, "", "npm error network\n")
        Path(command[-1], f"pyodide-{pyodide.VERSION}.tgz").write_bytes(archive)
        return subprocess.CompletedProcess(command, 0, "", "")

    digest = base64.b64encode(hashlib.sha512(PUBLISHED).digest()).decode()
    monkeypatch.setenv("NLK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(pyodide, "INTEGRITY", f"sha512-{digest}")
    monkeypatch.setattr(pyodide.shutil, "which", lambda name: name)
    monkeypatch.setattr(pyodide.subprocess, "run", run)
    return answers


def test_it_is_fetched_once_and_again_if_its_copy_is_damaged(npm, tmp_path):
    npm += [PUBLISHED, PUBLISHED]
    assert [pyodide.archive(), pyodide.archive(), len(npm)] == [PUBLISHED, PUBLISHED, 1]
    next((tmp_path / "cache").iterdir()).write_bytes(PUBLISHED[:-1])
    assert [pyodide.archive(), len(npm)] == [PUBLISHED, 0]


@pytest.mark.parametrize(
    ("answer", "complaint"), [(b"Another.", "not the published one"), (None, "npm error network")]
)
def test_a_wrong_archive_or_none_is_refused_and_not_kept(npm, tmp_path, answer, complaint):
    npm.append(answer)
    with pytest.raises(NlkError, match=complaint):
        pyodide.archive()
    assert not (tmp_path / "cache").exists()


def test_a_missing_npm_is_named_with_the_command_that_installs_it(npm, monkeypatch):
    monkeypatch.setattr(pyodide.shutil, "which", lambda _: None)
    with pytest.raises(NlkError, match="apt install npm"):
        pyodide.archive()
