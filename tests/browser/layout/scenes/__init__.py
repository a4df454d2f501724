"""The layout test's scenes. A function marked ``@scene`` is run once in each language.

It is given a :class:`Visitor`, sets moments up, and calls ``look`` at each.
"""

import pkgutil
from importlib import import_module

_SCENES = {}


def scene(function):
    assert function.__name__ not in _SCENES
    _SCENES[function.__name__] = function
    return function


def all_scenes():
    """Those of every module in this folder, by name."""
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return _SCENES
