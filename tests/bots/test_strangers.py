"""A name from a record, a link or a message never reaches code, a program or a file."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import pytest

import nlk as package
from nlk import Match, NlkError, Record, engine, make_bot, write_record
from nlk.bots import built_in_bot
from nlk.bots.spec import recorded_bot
from nlk.protocol import Engine
from nlk.record import view_to_json
from tests.bots.authors import VIEW
from tests.cli.test_commands import RECORD, nlk
from tests.device.tabs import Database, Tab
from tests.server.harness import Server, new_key

NAMES = ["trap:bot", "trap.py:bot", "python trap.py", "best:network=trap.py"]


@pytest.fixture(autouse=True)
def _nothing_is_loaded(folder, monkeypatch):
    monkeypatch.setattr(engine, "check_network", lambda _: (folder / "sprung").touch())
    yield
    assert not (folder / "sprung").exists()


@pytest.mark.parametrize("name", ["trap:bot", "trap.py:bot", "best:network=trap.py"])
def test_the_trap_springs_for_the_users_own_name(name, folder):
    make_bot(name)
    (folder / "sprung").unlink()


@pytest.mark.parametrize(
    "name", [*NAMES, "best:nodes=999999999999", "best:nodes=5,network=trap.py"]
)
def test_the_strict_lookups(name):
    assert recorded_bot(name) is None
    with pytest.raises(NlkError, match="no bot named"):
        built_in_bot(name)


def test_a_recorded_name_may_be_typed_in_any_case():
    assert recorded_bot("Best:Nodes=500") == recorded_bot("best:nodes=500") is not None


@pytest.mark.parametrize("file", ["g.nlk", "g.json"])
@pytest.mark.parametrize("name", NAMES)
def test_a_saved_game(name, file):
    write_record(Record(tuple("ABCD"), Match(4), {1: "greedy", 2: name}), file)
    assert "name the bot again" in nlk("play", file).stderr
    assert nlk("play", file, "--bot", "mine:Last").exit_code == 0


def test_a_replay():
    write_record(replace(package.read_record(RECORD), bots=dict(enumerate(NAMES))), "g.nlk")
    assert nlk("replay", "g.nlk").exit_code == 0


@pytest.mark.parametrize("name", NAMES)
def test_a_request_to_the_engine(name):
    request = {"op": "move", "bot": name, "network": "trap.py", "nodes": 1} | view_to_json(VIEW)
    assert Engine("greedy", 1).answer(json.dumps(request).encode()) == {"move": "7c"}


@pytest.mark.parametrize("name", NAMES)
def test_a_table_on_the_device(name):
    async def refusal():
        wanted = {"name": "Anna", "settings": {"level": name}, "start": True}
        return await Tab(Database()).refusal("createTable", wanted)

    assert asyncio.run(refusal()) == "bad_input"


@pytest.mark.long
def test_a_table_on_a_server(folder):
    with Server(folder / "tables") as server:
        [anna] = server.table(start=False)
        for name in NAMES:
            wanted = {"key": new_key(), "name": "B", "settings": {"level": name}, "start": True}
            assert "level" in server.http("/api/tables", wanted)[1]["message"]
            anna.heard.clear()
            anna.socket.send(json.dumps({"type": "configure", "settings": {"level": name}}))
            anna.until(lambda: anna.heard and anna.heard[-1]["type"] == "refused")
            assert "level" in anna.heard[-1]["message"]


def test_what_serves_strangers_has_no_way_to_load_a_bot():
    """So a level from a stored table, an upload or a shared link cannot load one either."""
    root = Path(package.__file__).parent
    parts = ("server", "device", "table", "api", "record", "display")
    files = [file for part in parts for file in (root / part).rglob("*.py")]
    assert len(files) > 50
    for file in [*files, root / "remote_seat.py"]:
        text = file.read_text("utf-8")
        assert not any(way in text for way in ("make_bot", "parse_bot", "OutsideBot")), file
