"""The rows that a device keeps, and their JSON."""

import json
from typing import get_args

import pytest

from nlk.device import plain
from nlk.record.fields import Field, FieldError
from nlk.server.storage.rows import SHEET
from nlk.server.validation import INCOMING
from nlk.table import commands
from nlk.table.settings import Settings
from nlk.table.state import Sheet
from tests.device.tabs import Database, Tab
from tests.helpers import FIXTURES

EXAMPLES = {
    "unless_known": True,
    "deal": 1,
    "step": 2,
    "undos": 3,
    "cards": 4,
    "on": True,
    "reaction": "wow",
    "name": "Béla",
    "move": "take",
    "player": "p",
    "key": 22 * "k",
    "id": 5,
    "settings": {"seats": 6, "take": "lowest"},
}


def version_1():
    return Database(json.loads((FIXTURES / "device-v1.json").read_bytes()))


async def test_a_store_of_version_1_opens_whole():
    tab = Tab(version_1())
    [(code, row)] = tab.database.shelves["tables"].items()
    await tab.ask("joinTable", code)
    assert tab.scene["step"] == len(row["moves"].split()) > 0
    assert (tab.table["deal"]["number"], tab.table["deal"]["undos"]) == (2, 1)
    [past] = tab.table["past"]
    assert (await tab.ask("replay", past["replay"]))["names"][0] == "Anna"
    stored = tab.database.get("reviews", past["replay"])["review"]
    assert (await tab.ask("review", past["replay"], 0), tab.engine_loads) == (stored, 0)
    await tab.finish()
    assert len(tab.database.shelves["deals"]) == 2


def test_a_sheet_is_read_and_written_as_the_server_does_it():
    [row] = version_1().shelves["tables"].values()
    sheet = plain.load(Sheet, Field(row["sheet"]))
    assert sheet == SHEET.validate_python(row["sheet"])
    assert json.loads(plain.dumps(sheet)) == SHEET.dump_python(sheet, mode="json", by_alias=True)


@pytest.mark.parametrize("kind", get_args(commands.AnyCommand))
def test_every_command_is_read_as_the_server_reads_it(kind):
    fields = kind.__dataclass_fields__
    message = {name: EXAMPLES.get(name) or get_args(fields[name].type)[0] for name in fields}
    assert plain.load(kind, Field(message)) == INCOMING.validate_json(json.dumps(message))


@pytest.mark.parametrize("wrong", [{"seats": 3}, {"seats": True}, {"level": "best"}, {"hints": 1}])
def test_a_wrong_value_is_refused_by_its_name(wrong):
    with pytest.raises(FieldError, match=f"^{next(iter(wrong))}: "):
        plain.load(Settings, Field(wrong))
