"""Chromium, and a server that runs from the built wheel."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from nlk.device.site.sources import sources_digest
from tests.browser.person import Person
from tests.server.harness import Server

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=20_000)


def wheel_key():
    """A name that changes with all that goes into the wheel."""
    made_of = sources_digest().encode() + (ROOT / "pyproject.toml").read_bytes()
    return f"wheel-{hashlib.sha256(made_of).hexdigest()[:12]}"


def install_wheel(folder):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    build = ["wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT]
    subprocess.run([*pip, *build], check=True)
    install = ["install", "--no-deps", "--no-index", "--target", folder / "site"]
    subprocess.run([*pip, *install, *folder.glob("*.whl")], check=True)
    return folder


@pytest.fixture(scope="session")
def installed(request):
    """The environment in which ``python -m nlk`` is the wheel's, not the checkout's."""
    if other := os.environ.get("NLK_SERVE_FROM"):  # Another checkout, such as a release's.
        assert Path(other, "src/nlk").is_dir(), f"{other} is not a checkout of nlk"
        return {"PYTHONPATH": str(Path(other, "src").resolve())}
    if request.config.getoption("checkout"):
        return {}
    # The engine is compiled for each place that it is in, so workers and later runs share one.
    wheels = request.config.cache.mkdir("wheels")
    folder = wheels / wheel_key()
    if not folder.exists():
        for stale in wheels.glob("wheel-*"):
            if stale != folder:
                shutil.rmtree(stale, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=wheels) as scratch:
            built = install_wheel(Path(scratch, "built"))
            with suppress(OSError):  # Another worker was quicker.
                built.rename(folder)
    env = {"PYTHONPATH": str(folder / "site"), "NLK_CACHE": str(folder / "cache")}
    where = [sys.executable, "-c", "import nlk; print(nlk.__file__)"]
    assert str(folder) in subprocess.check_output(where, env=os.environ | env, text=True)
    return env


@pytest.fixture(scope="session")
def server(installed, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), "--grace", 6, env=installed) as running:
        yield running


def chromium_options():
    names = (os.environ.get("NLK_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.fail("These tests need Chromium: install it, or name a browser in NLK_BROWSER.")
    # nlk.lan is loopback under a name that the browser does not trust. No other name resolves.
    names = "MAP nlk.lan 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={names}", "--no-proxy-server", "--disable-quic"]
    return {"executable_path": path, "args": flags}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**chromium_options())
        yield chromium
        chromium.close()


@pytest.fixture
def person(browser, server):
    """Opens a browser with storage of its own. Any error on its pages fails the test."""
    people = []

    def arrive(path="/", **options):
        people.append(Person(browser, **options))
        people[-1].page.goto(path if "://" in path else server.url + path)
        return people[-1]

    yield arrive
    for one in people:
        one.context.close()
    assert [error for one in people for error in one.errors] == []
