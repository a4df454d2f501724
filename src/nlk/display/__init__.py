"""A deal as scenes: plain data that any screen can draw, with no rules of its own."""

from nlk.display.replay import Replay, every_view, replay_of
from nlk.display.scenes import ALL_SEATS, Outcome, Pile, Scene, scene
from nlk.display.steps import Played, steps_after

__all__ = [
    "ALL_SEATS",
    "Outcome",
    "Pile",
    "Played",
    "Replay",
    "Scene",
    "every_view",
    "replay_of",
    "scene",
    "steps_after",
]
