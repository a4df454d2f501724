"""Someone at a browser. With NLK_SHOTS set to a folder, each screen that is checked is saved."""

import os
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Makes the first move on offer whenever it is this player's turn, through the page's own controls.
AUTOPILOT = """(stop) => {
  clearInterval(window.autopilot);
  window.autopilot = setInterval(() => {
    const board = document.querySelector(".board[data-active]");
    if (!board || board.querySelector("[data-marked]")) return;
    if (stop && board.querySelector(stop)) return clearInterval(window.autopilot);
    const playable = ".hand:not([hidden]) button:not([hidden], [data-dim])";
    const cards = [...board.querySelectorAll(playable)];
    const cost = (card) => "23456789TJQKA".indexOf(card.dataset.card[0])
      + 20 * !!card.closest("[data-trump]");
    const moves = board.querySelectorAll(".gives button, .move:not([aria-disabled])");
    [...cards.sort((a, b) => cost(a) - cost(b)), ...moves].find((e) => e.offsetParent)?.click();
  }, 30);
}"""


class Person:
    def __init__(self, browser, screen=PHONE, script="", **options):
        sharp = (
            {"device_scale_factor": 2} if os.environ.get("NLK_SHOTS") and screen is PHONE else {}
        )
        self.context = browser.new_context(
            **{"locale": "en-GB", "reduced_motion": "reduce"} | screen | sharp | options
        )
        self.context.add_init_script(script or ";")
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        expected = ("WebSocket connection", "Failed to load resource")
        if message.type == "error" and not message.text.startswith(expected):
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def tap(self, name):
        self.button(name).click()

    def double_tap(self, control):
        """The second tap meets the redrawn page, and is dated 0.25 s after the first."""
        control.scroll_into_view_if_needed()
        box, session = control.bounding_box(), self.context.new_cdp_session(self.page)
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        first = time.time()
        for moment in (first, first + 0.25):
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "timestamp": moment, "button": "left", "clickCount": 1}
                session.send("Input.dispatchMouseEvent", press | place)
            self.page.wait_for_timeout(250)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def sit(self, name):
        self["input[autocomplete=nickname]:visible"].first.fill(name)
        self.tap("Take a seat")
        expect(self.button("Take a seat")).to_be_hidden()

    def set_up(self, **settings):
        for label, value in settings.items():
            self.page.get_by_role("combobox", name=label).select_option(str(value))
            time.sleep(0.1)

    def autopilot(self, until=None):
        """Play on, until the board holds ``until`` on this player's turn."""
        self.page.evaluate(AUTOPILOT, until)
        if until:
            expect(self[f".board[data-active]:has({until})"]).to_be_visible(timeout=90_000)

    def hands_off(self):
        self.page.evaluate("clearInterval(window.autopilot)")

    @property
    def step(self):
        return int(self[".board"].get_attribute("data-step") or 0)

    def finish(self):
        expect(self.button("Next deal")).to_be_visible(timeout=400_000)

    def check(self, name):
        """Nothing sticks out sideways, and axe finds nothing serious."""
        expect(self["main > :visible"].first).to_be_visible()
        time.sleep(0.3)  # Until cards have landed.
        if folder := os.environ.get("NLK_SHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], name
        faults = [
            (fault["id"], [node["target"] for node in fault["nodes"]][:3])
            for fault in Axe().run(self.page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert faults == [], name

    def press(self, name):
        """For a button that may have come up under the last tap, where a click would be dropped."""
        self.button(name).press("Enter")

    def confirm(self, name):
        """Tap a button that asks first, and then the one of the same name in its question."""
        self.tap(name)
        question = self.page.get_by_role("dialog", name=name, exact=True)
        question.get_by_role("button", name=name, exact=True).press("Enter")

    def concede(self):
        expect(self[".board:not([data-over])[data-step]"]).to_be_visible()
        self.tap("Table")
        self.confirm("Concede")

    def rows(self, within):
        """A table of scores, as each name with its figures."""
        cells = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        expect(self[f"{within} tbody"].first).to_be_visible()
        return sorted(self[f"{within} tbody"].first.locator("tr").evaluate_all(cells))
