"""Remake docs/table.png, the README's picture, from real deals against bots.

``python -m tools.readme_picture`` needs Chromium and ImageMagick. The deals differ at every run.
"""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

PICTURE = Path(__file__).parents[1] / "docs/table.png"
PATIENCE = 600_000  # Milliseconds. The engine may have to be compiled first.
# Nearer to a phone's own type than some desktops' default is.
FONT = 'body, .card text { font-family: Roboto, "Liberation Sans", Arial !important }'
# Makes a move if one is awaited. It is true once the page matches `goal`, or the deal is over.
PLAY_UNTIL = """(goal) => {
  if (document.querySelector(`${goal}, .board[data-over]`)) return true;
  const board = document.querySelector(".board[data-active]:not([data-automatic])");
  if (!board || board.querySelector("[data-marked]")) return false;
  const cost = ({ dataset: is }) => "23456789TJQKA".indexOf(is.card[0]) + 20 * ("trump" in is);
  const cards = [...board.querySelectorAll(".hand button:not([data-dim])")];
  const moves = board.querySelectorAll(".move:not([aria-disabled])");
  [...cards.sort((a, b) => cost(a) - cost(b)), ...moves].find((one) => one.offsetParent)?.click();
}"""
A_GOOD_MOMENT = (
    ".board[data-active]:not([data-automatic]):has(.trick:not([data-finished]) .laid:nth-child(3))"
    ":has([data-layout=fan] button:nth-child(5 of button:not([hidden])))"
)


@contextmanager
def server(folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "nlk", "serve", "--no-browser", "--data", str(folder)]
    with subprocess.Popen([*command, "--port", str(port)]) as process:
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def new_deal(browser: Browser, url: str, seats: int) -> Page:
    page = browser.new_page(
        viewport={"width": 370, "height": 700},
        device_scale_factor=1.5,
        locale="en",
        reduced_motion="reduce",
        bypass_csp=True,
    )
    page.set_default_timeout(PATIENCE)
    page.goto(url)
    page.get_by_label("Your name").fill("Player")
    for label, value in (("Seats", str(seats)), ("Pace", "instant")):
        page.get_by_role("combobox", name=label).select_option(value)
    page.get_by_role("button", name="Play against bots").click()
    page.wait_for_selector(".board")
    return page


def photograph(page: Page, path: Path) -> Path:
    page.add_style_tag(content=FONT)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    page.screenshot(path=path)
    return path


def screens(browser: Browser, url: str, folder: Path) -> Iterator[Path]:
    """A turn at nine seats, the result at four, and that deal's review."""
    page = new_deal(browser, url, 9)
    while page.wait_for_function(PLAY_UNTIL, arg=A_GOOD_MOMENT) and page.is_visible(".result"):
        page.get_by_role("button", name="Next deal").click()
        page.wait_for_selector(".result", state="hidden")
    yield photograph(page, folder / "turn.png")
    page = new_deal(browser, url, 4)
    page.wait_for_function(PLAY_UNTIL, arg="[data-over]")
    yield photograph(page, folder / "result.png")
    page.goto(page.get_by_role("link", name="Review").evaluate("link => link.href"))
    page.locator(".entry").first.click()
    page.evaluate("scrollTo(0, 0)")
    yield photograph(page, folder / "review.png")


def main() -> None:
    with TemporaryDirectory() as name, server(Path(name)) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        shots = list(screens(browser, url, Path(name)))
        side_by_side = ["-bordercolor", "#14483a", "-border", "8", "+append"]
        small = ["+dither", "-colors", "255", "-strip", f"PNG8:{PICTURE}"]
        subprocess.run(["convert", *map(str, shots), *side_by_side, *small], check=True)


if __name__ == "__main__":
    main()
