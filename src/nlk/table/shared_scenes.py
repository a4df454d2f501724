"""A table's viewers are shown each move one after another, and most of what they see is the same.

That part is worked out once. They share it, so nobody may change a scene.
"""

from functools import lru_cache

from nlk.display import ALL_SEATS, Played, Scene, scene, steps_after
from nlk.display.scenes import with_cards_of
from nlk.rules import View


def scene_for(view: View, seat: int | None, is_open: bool, tracker: bool) -> Scene:
    """With every hand if they are open, and otherwise only with that of the viewer's ``seat``."""
    common = _scene(_Moment(view), is_open, tracker)
    return common if is_open or seat is None else with_cards_of(common, view, seat)


def steps_since(view: View, step: int) -> list[Played]:
    return _steps(_Moment(view), step)


class _Moment:
    """A view as a key. It is compared by identity, since hashing all its moves would be slow."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __hash__(self) -> int:
        return id(self.view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Moment) and other.view is self.view


@lru_cache(maxsize=4)
def _scene(moment: _Moment, is_open: bool, tracker: bool) -> Scene:
    return scene(moment.view, ALL_SEATS if is_open else (), tracker)


@lru_cache(maxsize=4)
def _steps(moment: _Moment, step: int) -> list[Played]:
    return steps_after(moment.view, step)
