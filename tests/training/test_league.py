import shutil

import pytest

from nlk import NlkError
from nlk.training.habits import Habits
from nlk.training.league import MAX_BYTES, read_league, training_members
from tests.helpers import FIXTURES

SAMPLE = (FIXTURES / "league-v1.toml").read_text()


def written(folder, content):
    shutil.copy(FIXTURES / "network-v1.npz", folder)
    path = folder / "mine.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def described(path):
    return [(one.name, one.habits, one.weight, one.held_out) for one in read_league(path)]


def test_version_1_is_read_whole():
    assert described(FIXTURES / "league-v1.toml") == [
        ("plain", Habits(), 1, False),
        ("odd", Habits(gives=True, likes_taking=-0.5, relaxes_below=0.01, slips=0.1), 2, True),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace(" = ", "\u00a0=\u00a0"),
        SAMPLE.replace('"network', '".\\\\network'),
    ],
    ids=["Notepad", "old Mac", "PowerShell", "pasted", "Windows path"],
)
def test_a_league_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert described(written(tmp_path, saved)) == described(FIXTURES / "league-v1.toml")


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("", "version = 1"),
        (SAMPLE.replace("version = 1", "version = 2"), "version = 1"),
        (SAMPLE.replace("version = 1", "version = true"), "version = 1"),
        ("version = 1", "lists no member"),
        (SAMPLE + "oops", r"not TOML.*(line|end)"),
        (SAMPLE.replace("members.odd", "member.odd"), "member.* is unknown"),
        (SAMPLE.replace("slips", "slip"), "odd.*slip.* is unknown"),
        (SAMPLE.replace("slips = 0.1", "slips = 10"), "odd.*slips must be a number from 0 to 1"),
        (SAMPLE.replace("slips = 0.1", "slips = nan"), "slips must be a number"),
        (SAMPLE.replace("gives = true", 'gives = "no"'), "gives must be true or false"),
        (SAMPLE.replace("network-v1", "lost", 1), r"plain.*lost\.npz: cannot be read"),
        (SAMPLE.replace("network-v1.npz", "mine.toml", 1), "not an NLK network"),
        (SAMPLE + "[members.bare]", "bare.*needs a line"),
        (SAMPLE.encode() + b"# Gy\xf5z\xf5", "UTF-8"),
        (SAMPLE + "#" * MAX_BYTES, "at most 100,000 bytes"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else None,
)
def test_a_faulty_league_is_refused_with_the_cause_and_the_place(tmp_path, content, error):
    with pytest.raises(NlkError, match=rf"mine\.toml: .*{error}"):
        read_league(written(tmp_path, content))


def test_a_league_needs_someone_to_train_against(tmp_path):
    path = written(tmp_path, SAMPLE.replace("[members.plain]", "[members.plain]\nheld_out = true"))
    with pytest.raises(NlkError, match="every member is held out"):
        training_members(path)
