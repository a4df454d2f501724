"""The screens that a page must fit, and a Chromium page that turns into each of them in place."""

import base64
import json
from pathlib import Path
from typing import NamedTuple

_PARTS = ("survey.js", "geometry.js", "in-view.js", "audit.js")
_SOURCE = "\n".join((Path(__file__).parent / part).read_text("utf-8") for part in _PARTS)

# A script that defines auditLayout(options) in any browser.
AUDITOR = f"""(() => {{
{_SOURCE}
window.auditLayout = (options) => settle().then(() => audit(options));
}})()"""


class Screen(NamedTuple):
    """A window's size in CSS pixels, and the browser's font size in percent."""

    width: int
    height: int
    font: int

    def __str__(self):
        return f"{self.width}x{self.height}@{self.font}"


SIZES = ((320, 568), (360, 640), (640, 360), (640, 280), (1280, 720))
SCREENS = [Screen(*size, font) for font in (100, 150) for size in SIZES]


class Window:
    """Resizes a page, audits it and takes its picture, over Chromium's DevTools protocol."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)
        self._font = self._touch = self.screen = None
        page.add_init_script(AUDITOR)

    def become(self, screen):
        if screen == self.screen:
            return
        self.screen, touch = screen, screen.width < 1000
        if screen.font != self._font:
            # This is the setting itself, so rem, em and media queries all follow it.
            sizes = {"standard": 16 * screen.font // 100, "fixed": 13 * screen.font // 100}
            self._session.send("Page.setFontSizes", {"fontSizes": sizes})
        if touch != self._touch:
            self._session.send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        self._font, self._touch = screen.font, touch
        size = {"width": screen.width, "height": screen.height}
        metrics = size | {"deviceScaleFactor": 1, "mobile": False}
        self._session.send("Emulation.setDeviceMetricsOverride", metrics)

    def audit(self, **options):
        """What audit.js finds."""
        call = {"expression": f"auditLayout({json.dumps(options)})", "awaitPromise": True}
        answer = self._session.send("Runtime.evaluate", call | {"returnByValue": True})
        assert "exceptionDetails" not in answer, answer["result"]["description"]
        return answer["result"]["value"]

    def save_picture(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(base64.b64decode(self._session.send("Page.captureScreenshot")["data"]))
