"""Every screen and every kind of moment, on five screens, in three languages, at two font sizes.

``-k "in_hu and lobby"`` runs a part, NLK_SHOTS names a folder for pictures, and NLK_SERVE_FROM
another checkout whose client to test. The scenes are in layout/scenes.py and layout/pages.py.
"""

from collections import Counter, defaultdict
from contextlib import closing

import pytest

from nlk.languages import LANGUAGES
from tests.browser.layout import pages  # noqa: F401 - it adds its scenes.
from tests.browser.layout.scenes import SCENES
from tests.browser.layout.visitor import Visitor


def report(faults, language):
    """A line for each fault, with all the screens on which it shows."""
    screens = defaultdict(dict)
    for kind, moment, screen, what in faults:
        screens[f"{kind}: {moment} ({language}): {what}"][str(screen or "")] = True
    return "\n".join(f"{fault} [{' '.join(where)}]" for fault, where in screens.items())


@pytest.fixture(scope="module", params=LANGUAGES, ids="in_{}".format)
def visitor(browser, server, request):
    with closing(Visitor(browser, server, request.param)) as arrived:
        yield arrived


@pytest.mark.parametrize("scene", SCENES)
def test_layout(visitor, scene):
    visitor.begin()
    try:
        SCENES[scene](visitor)
    finally:
        faults = visitor.end()
        print(report(faults, visitor.language))
    if faults:
        kinds = Counter(fault.kind for fault in set(faults))
        pytest.fail(", ".join(f"{count} {kind}" for kind, count in kinds.items()), pytrace=False)
