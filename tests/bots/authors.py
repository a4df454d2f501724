"""An author's folder, with bots as people write them."""

from pathlib import Path

from tests.helpers import shedding

VIEW = shedding("7c 9c Ad|8c||")  # Greedy plays the first of its moves, and these bots the last.

BOTS = """\
import os
print("loading")

class Last:
    def choose(self, view):
        return str(view.legal_moves()[-1])

class Chatty(Last):
    def choose(self, view):
        print("thinking")
        os.write(1, b"from a library")
        return super().choose(view)

class Broken:
    def choose(self, view):
        return {}[len(view.steps)]
"""

# Leaves a mark when it is imported or run.
TRAP = """\
import pathlib
pathlib.Path(__file__).with_name("sprung").touch()

class bot:
    def choose(self, view):
        return view.legal_moves()[0]
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def always(card):
    return f"class Bot:\n    def choose(self, view):\n        return {card}\n"
