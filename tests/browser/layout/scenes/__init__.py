"""The layout test's scenes. A function marked ``@scene`` is run once in each language.

It is given a :class:`Visitor`, sets moments up, and calls ``look`` at each.
"""

import pkgutil
from importlib import import_module


def scene(function):
    function.is_scene = True
    return function


def all_scenes():
    """Those of every module in this folder, by name."""
    modules = (import_module(f"{__name__}.{one.name}") for one in pkgutil.iter_modules(__path__))
    found = [one for module in modules for one in vars(module).values() if hasattr(one, "is_scene")]
    scenes = {one.__name__: one for one in found}
    assert len(scenes) == len(found) > 0
    return scenes
