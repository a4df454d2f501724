"""A review is opened, explored and played on from, whatever the network does."""

from tests.browser.faults.sweep import extents, sweep
from tests.browser.faults.walk import Step, Walk, key, nothing, press
from tests.browser.reviewed import reviewed

VERDICT = ".verdict:has-text('escapes by force')"
STEPS = [
    Step("open", nothing, VERDICT),
    Step("weigh the moves", press("All moves"), "[data-option=Ad]", VERDICT),
    Step("try one", key("[data-option=Ad]"), ".board[data-line]", VERDICT, twice=True),
    Step("see the replies", nothing, "[data-option=take]", VERDICT),
    Step("return", press("Back to the deal"), "[data-option='7c']", VERDICT),
    Step("list the lines", press("Lines"), "[data-line=played]", VERDICT),
    Step(
        "follow one", key("[data-line=better] .chip"), ".counter:text('3 / 3')", VERDICT, twice=True
    ),
    Step("return again", press("Back to the deal"), ".counter:text('3 / 4')", VERDICT),
    Step(
        "play on",
        press("Play on from here"),
        ".board[data-active] [data-card=Ad]",
        twice=True,
        again=True,
    ),
]


@extents
def test_a_review(browser, server, whole):
    sweep(browser, server, Walk(reviewed(server), STEPS, never=["Nothing of note"]), whole)
