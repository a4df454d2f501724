"""The parts that also run inside a browser load with nothing but the standard library."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typing_extensions

import nlk
from tests.helpers import FIXTURES, fresh_deal, played_out

PACKAGES = ("rules", "record", "display", "languages", "review", "bots", "table", "api")

SCRIPT = """
import importlib, importlib.util, pkgutil, random, sys

site, record, *packages = sys.argv[1:]
sys.path.append(site)
assert not any(map(importlib.util.find_spec, ("numpy", "platformdirs", "pydantic")))

import nlk.compat, nlk.device.preload, nlk.engine

for package in packages:
    path = importlib.import_module(f"nlk.{package}").__path__
    for module in pkgutil.walk_packages(path, f"nlk.{package}."):
        importlib.import_module(module.name)

deal, bot = nlk.Deal.shuffled(4, random.Random(1)), nlk.make_bot("greedy")
while not deal.result:
    deal = deal.play(bot.choose(deal.view))
print(nlk.compat.TypedDict.__module__, deal.result.loser, len(nlk.read_record(record).names))
"""


@pytest.mark.parametrize("typing", ["typing", "typing_extensions"])
def test_they_load_play_a_deal_and_read_a_record(tmp_path, typing):
    unneeded = shutil.ignore_patterns("__pycache__", "*.npz")
    shutil.copytree(Path(nlk.__file__).parent, tmp_path / "nlk", ignore=unneeded)
    if typing == "typing_extensions":
        shutil.copy(typing_extensions.__file__, tmp_path)
    record = FIXTURES / "record-v1.nlk"
    # -S hides site-packages, and -I hides PYTHONPATH and the current folder.
    command = [sys.executable, "-S", "-I", "-c", SCRIPT, tmp_path, record, *PACKAGES]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stderr == ""
    loser, players = played_out(fresh_deal()).result.loser, len(nlk.read_record(record).names)
    assert done.stdout.split() == [typing, str(loser), str(players)]
