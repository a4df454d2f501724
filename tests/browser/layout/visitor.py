"""Someone who goes through the client in one language, and looks at it on every screen."""

import json
import math
import os
import re
from pathlib import Path
from typing import NamedTuple

from tests.browser.layout.screens import SCREENS, Screen, Window
from tests.browser.layout.stage import CODE, Stage
from tests.browser.person import Person
from tests.helpers import wait_until

ENGINE_SECONDS = 400  # It may have to be compiled first.
_PATIENCE = 20_000  # Milliseconds, for a control to appear.
_NOTHING = "(?!)"  # No text matches it.
_STILL = 1  # Pixels that a card may drift by rounding.


class Fault(NamedTuple):
    kind: str
    moment: str
    screen: Screen | None
    what: str


def moved_cards(before, now):
    """A fault for the card that has moved furthest, if any of those that stayed has moved."""
    moves = [(math.dist(at, before[card]), card) for card, at in now.items() if card in before]
    distance, card = max(moves, default=(0, None))
    return [("moved", f"{card} jumps {distance:.0f} px")] if distance > _STILL else []


class Visitor:
    """The page's timers are held back, so that a passing message stays until :meth:`wait`."""

    def __init__(self, browser, server, language):
        self.server, self.language, self.faults = server, language, []
        self.texts = server.http(f"/web/lang/{language}.json")[1]
        self._person = Person(browser, {"no_viewport": True}, locale=language)
        self.page, self._window = self._person.page, Window(self._person.page)
        self.page.set_default_timeout(_PATIENCE)
        self.page.add_init_script(path=Path(__file__).with_name("timers.js"))
        self.table = Stage(self.page)
        self._screens, self._cards = list(SCREENS), {}
        self.open("/")

    def begin(self):
        """Forget the last scene. A new browser for each would cost more than the scenes do."""
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.faults, self._person.errors[:], self._screens = [], [], list(SCREENS)
        self._window.become(self._screens[0])

    def end(self):
        """The faults of this scene, with any errors on its pages."""
        return self.faults + [Fault("error", "page", None, error) for error in self._person.errors]

    def close(self):
        self._person.context.close()

    def remember(self, **stored):
        """What the browser has stored from earlier visits."""
        texts = {f"nlk.1.{name}": json.dumps(value) for name, value in stored.items()}
        self.page.evaluate("texts => void Object.assign(localStorage, texts)", texts)

    def open(self, path, until="main > *"):
        self.table.expect_page()
        self.page.goto(self.server.url + path)
        self.finds(until)

    def join(self, names, me=None, **settings):
        """Open the table of these people, as the first of them unless ``me`` is given."""
        self.table.seat(names, me or names[0], **settings)
        self.open(f"/t/{CODE}", until=".qr")
        return self.table

    def finds(self, selector):
        self.page.locator(selector).filter(visible=True).first.wait_for()

    def reads(self, key, seconds=_PATIENCE / 1000):
        """Let time pass until the text with this key shows."""
        text = self.page.get_by_text(re.compile(self.pattern(key))).filter(visible=True)
        wait_until(lambda: self.wait(0.5) or text.count(), seconds, every=0.05)

    def pattern(self, key):
        """Matches the text with this key in any of its forms, whatever fills its blanks."""
        forms = (self.texts.get(key + form) for form in ("", ".you", ".one", ".short"))
        escaped = (re.sub(r"[.*+?^$()|[\]\\]", r"\\\g<0>", text) for text in forms if text)
        patterns = (r"\s*".join(re.sub(r"\{\w+\}", ".*", text).split()) for text in escaped)
        return "|".join(patterns) or _NOTHING

    def label(self, key):
        return re.compile(rf"^\s*({self.pattern(key)})\s*$")

    def press(self, key):
        """Use the button with this label. Whether it can be tapped is for the audit to say."""
        self.page.get_by_role("button", name=self.label(key)).last.evaluate("e => e.click()")
        self.wait(0.5)

    def tap(self, selector):
        self.page.locator(selector).filter(visible=True).first.evaluate("e => e.click()")

    def wait(self, seconds):
        self.page.evaluate("milliseconds => passTime(milliseconds)", seconds * 1000)

    def look_at_dialog(self, moment, opener=None):
        """Open a dialog by the button with this label, look at it, and close it."""
        before = self.page.locator("dialog[open]").count() if opener else 0
        if opener:
            self.press(opener)
        dialog = self.page.locator("dialog[open]").nth(before)
        dialog.wait_for()
        self.look(moment)
        dialog.evaluate("dialog => dialog.close()")

    def look(self, moment, shows=(), buttons=(), texts=()):
        """Audit the page on every screen.

        What the selectors in ``shows`` find must be in view, and so must the ``buttons`` and the
        ``texts`` with these keys. They also prove that the scene has reached its moment.
        """
        wanted = {
            "shows": shows,
            "buttons": {key: self.pattern(key) for key in buttons},
            "texts": {key: self.pattern(key) for key in texts},
        }
        live = self.table.connected and self.page.locator(".board").is_visible()
        if self.table.cards_may_move:
            self._cards, self.table.cards_may_move = {}, not live
        for screen in self._screens:
            self._window.become(screen)
            found = self._window.audit(live=live, **wanted)
            faults = [*found["faults"], *self._moved_cards(screen, found["cards"])]
            self.faults += [Fault(kind, moment, screen, what) for kind, what in faults]
            if folder := os.environ.get("NLK_SHOTS"):
                name = f"{moment}.{self.language}.{screen}.png"
                self._window.save_picture(Path(folder, "layout", name))
        self._screens.reverse()  # The next look begins where this one ended.

    def _moved_cards(self, screen, cards):
        before = self._cards.get(screen, {})
        self._cards[screen] = cards or before
        return moved_cards(before, cards)
