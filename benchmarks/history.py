"""Does the history open as quickly with 5,000 deals as with 50? ``python -m benchmarks.history``

Two profiles of one Chromium take turns, so that both meet the same load on the machine. A time is
the median from the start of navigation until the page shows, with the client's files in the cache.
"""

import json
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.pace import ROOT, serving, when_ready

SIZES = (50, 5000)
ROUNDS = 9
# What is opened, and what shows once it is ready.
PAGES = {
    "The history": ("/history", ".listing a"),
    "The front page": ("/", ".start"),
    "A search that finds nothing": ("/history?q=nobody", ".none p"),
}
_HOUR = 3_600_000
_NO_OTHER_HOSTS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
_NOTE_TIME = """new MutationObserver((_, observer) => {
  if (!document.querySelector("main")) return;
  window.shownAt = performance.now();
  observer.disconnect();
}).observe(document, { childList: true, subtree: true });
localStorage["nlk.1.welcomed"] = "true";"""


def write_history(path: Path, size: int) -> Path:
    """So many copies of the fixture's judged deal, an hour apart, each with its exercise."""
    sample = json.loads((ROOT / "tests/fixtures/history-v1.json").read_bytes())
    deal, [exercise] = sample["deals"][1], sample["exercises"]
    names = [f"deal{number:012}" for number in range(size)]
    sample["deals"] = [
        deal | {"id": name, "ended": deal["ended"] - at * _HOUR} for at, name in enumerate(names)
    ]
    sample["exercises"] = [exercise | {"id": f"{name}:1", "deal": name} for name in names]
    path.write_text(json.dumps(sample), "utf-8")
    return path


def fill(page: Page, url: str, file: Path) -> None:
    page.goto(f"{url}/history")
    began = time.perf_counter()
    page.locator("input[type=file]").set_input_files(file)
    added = page.get_by_text("deals added").inner_text(timeout=600_000)
    seconds, megabytes = time.perf_counter() - began, file.stat().st_size / 1e6
    print(f"{added} The import of {megabytes:.1f} MB took {seconds:.1f} s.")


def milliseconds_to_show(page: Page, url: str, sign: str) -> float:
    page.goto(url)
    page.locator(sign).first.wait_for()
    return float(page.evaluate("shownAt"))


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(serving(ROOT, folder / "tables", seed=1))
        when_ready("this checkout", url)
        chromium = stack.enter_context(sync_playwright()).chromium
        pages = {}
        for size in SIZES:  # On disk, as a private window's store is in memory.
            profile = chromium.launch_persistent_context(
                folder / str(size),
                executable_path=shutil.which("chromium"),
                args=_NO_OTHER_HOSTS,
                locale="en",
            )
            stack.enter_context(profile).add_init_script(_NOTE_TIME)
            pages[size] = profile.new_page()
            fill(pages[size], url, write_history(folder / "history.json", size))
        for name, (path, sign) in PAGES.items():
            rounds = [
                [milliseconds_to_show(pages[size], url + path, sign) for size in SIZES]
                for _ in range(ROUNDS)
            ]
            few, many = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name}: {few:.0f} ms with {SIZES[0]} deals, {many:.0f} ms with {SIZES[1]:,}")


if __name__ == "__main__":
    main()
