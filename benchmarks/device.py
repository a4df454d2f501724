"""The app in Chromium: its start beside a bare Pyodide's, its memory, and the page's longest task.

``python -m benchmarks.device [BUILD]`` takes about three minutes, and builds the site unless it is
given one. Every start is in a browser that has just been launched, and all files come from the
service worker. The player taps at once, so no time is gained while they read the front page.

Memory is the peak of what the page's process holds alone (USS), less what it holds on the front
page with no worker. The worker lives in that process, so it is measured on a page that draws
nothing, and then together with the pages that a player sees.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import BrowserType, Page, sync_playwright

STARTS = 3
_PLAYER = Path(__file__).with_name("device_player.js")
_WORKER_ALONE = Path(__file__).with_name("device_worker.js")
_NO_OTHER_HOSTS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
_BARE_WORKER = """import { startPyodide } from "./%s/web/app/pyodide.js";
startPyodide().then(() => postMessage("started"));"""
_TIME_BARE = """() => new Promise((resolve) => {
  const began = performance.now();
  const worker = new KeptWorker("bare.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now() - began);
})"""
_NO_WORKER = "window.KeptWorker = Worker; delete window.Worker;"


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class App:
    """The app at a ``url``, in a browser whose profile outlasts each launch."""

    def __init__(self, chromium: BrowserType, profile: Path, url: str) -> None:
        self._chromium, self._profile, self.url = chromium, profile, url

    @contextmanager
    def launched(self, script: str = "") -> Iterator[Page]:
        with self._chromium.launch_persistent_context(
            self._profile,
            executable_path=shutil.which("chromium"),
            args=_NO_OTHER_HOSTS,
            viewport={"width": 360, "height": 640},
            locale="en",
        ) as context:
            context.set_default_timeout(300_000)
            context.add_init_script(script or _PLAYER.read_text("utf-8"))
            page = context.pages[0]
            page.wait_for_timeout(1500)  # Until the browser has finished its own start.
            yield page

    def install(self) -> None:
        with self.launched() as page:
            page.goto(self.url)
            page.get_by_text("Ready offline").first.wait_for()
        with self.launched() as page:
            self.first_move(page, self.url, seats=4, level="expert")

    def first_move(self, page: Page, url: str, **settings: object) -> float:
        """The seconds from opening this address until a move is accepted."""
        plan = json.dumps({"settings": settings | {"pace": "instant"}, "moves": 1})
        page.goto(f"{url}#plan={plan}")
        return float(page.locator("[data-accepted]").get_attribute("data-accepted") or "") / 1000

    def bare_start(self) -> float:
        with self.launched(_NO_WORKER) as page:
            page.goto(self.url)
            page.wait_for_timeout(500)
            return float(page.evaluate(_TIME_BARE)) / 1000


def page_megabytes() -> float:
    """What the biggest of our browser's page processes holds."""
    sizes = [0]
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                sizes.append(process.memory_full_info().uss)
    return max(sizes) / 1e6


def peak_during(work: Callable[[], object]) -> float:
    """Sampled from a thread, since asking the page how far it is would itself take its memory."""
    sizes, is_over = [0.0], threading.Event()

    def sample() -> None:
        while not is_over.wait(0.1):
            sizes.append(page_megabytes())

    threading.Thread(target=sample, daemon=True).start()
    try:
        work()
    finally:
        is_over.set()
    return max(sizes)


def time_starts(app: App) -> None:
    bare, fresh, resumed = [], [], []
    for _ in range(STARTS):
        bare.append(app.bare_start())
        with app.launched() as page:
            fresh.append(app.first_move(page, app.url, seats=4, level="expert"))
            table = page.url
        with app.launched() as page:
            resumed.append(app.first_move(page, table))
    print(f"To a first accepted move against experts, median of {STARTS} (target 1, aim 0.5)")
    for name, times in (("bare Pyodide", bare), ("new deal", fresh), ("deal under way", resumed)):
        median, ratio = statistics.median(times), statistics.median(times) / statistics.median(bare)
        print(f"  {name:16}{median:6.2f} s {ratio:5.2f}x  ({min(times):.2f} to {max(times):.2f})")


def measure_a_deal(app: App, folder: str) -> None:
    with app.launched(_NO_WORKER) as page:
        page.goto(app.url)
        page.wait_for_timeout(1000)
        baseline = page_megabytes()
        alone = peak_during(lambda: page.evaluate(_WORKER_ALONE.read_text("utf-8"), folder))
    with app.launched() as page:
        settings = {"seats": 9, "level": "expert", "pace": "instant"}
        page.goto(f"{app.url}#plan={json.dumps({'settings': settings, 'moves': 10_000})}")
        review = page.locator(".interlude a.button:visible")
        playing = peak_during(review.wait_for)
        longest = page.evaluate("window.longestTask")
        page.goto(review.get_attribute("href") or "")
        reviewing = peak_during(page.locator(".chart:not([data-sketch])").wait_for)
    print(f"Nine seats of experts, over the bare page's {baseline:.0f} MB")
    print(f"  the worker, in a deal and its review {alone - baseline:6.0f} MB (target 150)")
    print(f"  with the table's page                {playing - baseline:6.0f} MB")
    print(f"  with the review's page               {reviewing - baseline:6.0f} MB")
    print(f"  the table's longest task             {f'{longest:6.0f}' if longest else '  < 50'} ms")


def main(build: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch, "site")
        if build:
            shutil.copytree(build, site)
        else:
            subprocess.run([sys.executable, "-m", "nlk", "site", site], check=True)
        newest = max(site.glob("app-*"), key=lambda folder: folder.stat().st_mtime)
        (site / "bare.js").write_text(_BARE_WORKER % newest.name, "utf-8")
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(site))) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            url = f"http://127.0.0.1:{host.server_port}/"
            app = App(playwright.chromium, Path(scratch, "profile"), url)
            app.install()
            time_starts(app)
            measure_a_deal(app, newest.name)
            host.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
