"""A bot's description on a worker, which may lack the author's folder or hold an older import."""

import importlib
import pickle
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from nlk import NlkError, make_bot
from nlk.bots.spec import parse_bot
from tests.bots.authors import VIEW, always, write

pytestmark = pytest.mark.usefixtures("folder")

WORKER = """
import pickle, sys
view, specs = pickle.load(sys.stdin.buffer)
print(*(spec.make(1).choose(view) for spec in specs))
"""


def move_of(spec):
    return str(pickle.loads(pickle.dumps(spec)).make().choose(VIEW))


def test_every_kind_of_bot_plays_in_a_process_that_has_none_of_its_files(folder, monkeypatch):
    write("home/tables/cards.py", "BEST = '9c'")
    write("home/carried.py", "from tables.cards import BEST\n" + always("BEST"))
    monkeypatch.chdir("home")
    specs = [parse_bot("carried:Bot"), parse_bot("carried.py:Bot")]
    notebook = {"__name__": "__main__", "CARD": "Ad"}
    exec(always("CARD"), notebook)
    given = importlib.import_module("carried").Bot(), notebook["Bot"], notebook["Bot"]()
    monkeypatch.setattr(sys.modules["__main__"], "Cell", notebook["Bot"], raising=False)
    given += "__main__:Cell", make_bot("carried.py:Bot")
    sent = pickle.dumps((VIEW, [*specs, *map(parse_bot, given)]))
    monkeypatch.chdir(folder)
    shutil.rmtree("home")
    done = subprocess.run([sys.executable, "-c", WORKER], input=sent, capture_output=True)
    assert done.stdout.decode().split() == ["9c", "9c", "9c", "Ad", "Ad", "Ad", "9c"], done.stderr


@pytest.mark.parametrize("name", ["edited:Bot", "edited.py:Bot"])
def test_a_lasting_process_plays_the_version_that_it_is_sent(name, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    write("edited.py", "from parts import cards\n" + always("cards.BEST"))
    specs = []
    for card in ("7c", "9c", "Ad"):
        write("parts/cards.py", f"BEST = '{card}'")
        specs.append(parse_bot(name))
    assert [move_of(spec) for spec in specs] == ["7c", "9c", "Ad"]
    assert len({spec.digest for spec in specs}) == 3
    assert parse_bot(name).digest == specs[-1].digest


def test_two_versions_with_the_same_file_names_can_meet():
    for version, card in ("old", "7c"), ("new", "9c"):
        write(f"{version}/helper.py", f"BEST = '{card}'")
        write(f"{version}/bot.py", "from helper import BEST\n" + always("BEST"))
    old, new = parse_bot("old/bot.py:Bot"), parse_bot("new/bot.py:Bot")
    assert [move_of(spec) for spec in (old, new, old)] == ["7c", "9c", "7c"]


def test_a_file_imports_from_the_current_folder_too_and_takes_that_along():
    write("pkg/b.py", "from shared import BEST\n" + always("BEST"))
    write("other/b.py", "from shared import BEST\n" + always("BEST"))
    write("other/shared.py", "BEST = '7c'")
    specs = []
    for card in "9c", "Ad":
        write("shared.py", f"BEST = '{card}'")
        specs.append(parse_bot("pkg/b.py:Bot"))
    assert specs[0].digest != specs[1].digest
    specs.append(parse_bot("other/b.py:Bot"))
    Path("shared.py").unlink()
    assert [move_of(spec) for spec in specs] == ["9c", "Ad", "7c"]


def test_a_module_is_run_once_however_many_bots_are_made():
    write("heavy.py", "with open('loads', 'a') as log: log.write('x')\n" + always("'Ad'"))
    spec = parse_bot("heavy:Bot")
    assert [move_of(spec), move_of(spec)] == ["Ad", "Ad"]
    assert Path("loads").read_text() == "x"


@pytest.mark.parametrize("name", ["casual", "best", "best:nodes=5"])
def test_a_built_in_bot_given_as_an_object_keeps_its_name(name):
    spec = parse_bot(make_bot(name))
    assert (spec.spec, spec.needs_engine) == (name, True)


def test_an_object_that_cannot_travel_still_plays_here():
    class Locked:
        def __init__(self):
            self.lock = threading.Lock()

        def choose(self, view):
            return "Ad"

    spec = parse_bot(Locked())
    assert str(spec.make().choose(VIEW)) == "Ad"
    with pytest.raises(NlkError, match=r"Locked cannot be sent.*give its class"):
        pickle.dumps(spec)
