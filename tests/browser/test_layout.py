"""Every screen and every kind of moment, on five screens, in three languages, at two font sizes.

CI sees each scene in one language: the usual run has those in English, and ``-m long`` the rest.
``-m exhaustive`` sees each in the other two. For a part, use ``-m "" -k "in_hu and lobby"``.
NLK_SHOTS names a folder for pictures, and NLK_SERVE_FROM another checkout whose client to test.
The scenes are in layout/scenes/.
"""

from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from functools import cache

import pytest

from nlk.languages import LANGUAGES
from tests.browser.layout.scenes import all_scenes
from tests.browser.layout.visitor import Visitor

SCENES = all_scenes()


def report(faults, language):
    """A line for each fault, with all the screens on which it shows."""
    screens = defaultdict(dict)
    for kind, moment, screen, what in faults:
        screens[f"{kind}: {moment} ({language}): {what}"][str(screen or "")] = True
    return "\n".join(f"{fault} [{' '.join(where)}]" for fault, where in screens.items())


def marks_for(language, number):
    if language != LANGUAGES[number % len(LANGUAGES)]:
        return pytest.mark.exhaustive
    return () if language == "en" else pytest.mark.long


WALK = [
    pytest.param(language, scene, id=f"in_{language}-{scene}", marks=marks_for(language, number))
    for language in LANGUAGES
    for number, scene in enumerate(SCENES)
]


@pytest.fixture(scope="module")
def visitor_in(browser, server):
    """A language's visitor goes on from scene to scene."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(closing(Visitor(browser, server, name))))


@pytest.mark.parametrize(("language", "scene"), WALK)
def test_layout(visitor_in, language, scene):
    visitor = visitor_in(language)
    visitor.begin()
    try:
        SCENES[scene](visitor)
    finally:
        faults = visitor.end()
        print(report(faults, visitor.language))
    if faults:
        kinds = Counter(fault.kind for fault in set(faults))
        pytest.fail(", ".join(f"{count} {kind}" for kind, count in kinds.items()), pytrace=False)
