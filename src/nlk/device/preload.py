"""Loads all that the worker will ever read from nlk's files, before its snapshot is made.

A snapshot has Python's memory and none of its files. So nothing may be left to a later import, and
nothing that differs from start to start, such as a date or a random number, may be kept on loading.
"""

import gc
from importlib import import_module

from nlk.review.puzzles import bundled_puzzles


def preload() -> None:
    import_module("nlk.device.host")
    bundled_puzzles()
    gc.collect()
    gc.freeze()  # What is loaded stays, so no later collection need look at it.
