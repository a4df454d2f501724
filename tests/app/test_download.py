"""Getting the app from a file host: once, whole, and with a word when that cannot be done."""

import gzip
import hashlib
import threading
from collections import Counter

import pytest
from playwright.sync_api import expect

from nlk.client.document import build_folder
from nlk.device.site.folder import write_build
from nlk.languages import LANGUAGES, browser_texts
from tests.app.phone import NO_OWN_PROMPT, NO_PYTHON, build_of
from tests.helpers import wait_until

LARGEST = "pyodide.asm.wasm.packed"
WORDIEST = max(LANGUAGES, key=lambda language: len(str(browser_texts(language)).encode()))


@pytest.fixture
def phone(new_phone):
    return new_phone(script=NO_PYTHON)


def test_the_front_page_shows_within_150_kb_though_the_host_does_not_compress(host, new_phone):
    phone = new_phone(locale=WORDIEST)
    host.held["sw.js"] = threading.Event()
    phone.page.goto(host.app)
    phone.button(browser_texts(WORDIEST)["home.bots"]).wait_for()
    phone.page.wait_for_timeout(500)
    size = sum(sent.size for sent in host.sent if not sent.path.endswith(".png"))
    bodies = ((host.folder / sent.path[1:]).read_bytes() for sent in host.sent)
    packed = sum(len(gzip.compress(body)) for body in bodies)
    print(f"The front page ({WORDIEST}): {size / 1e3:.0f} KB, {packed / 1e3:.0f} KB compressed")
    assert size < 150_000


def test_the_app_is_fetched_once_with_progress_and_is_under_9_mb(host, phone, first):
    host.held[LARGEST] = threading.Event()
    phone.page.goto(host.app)
    expect(phone[".app-brief"]).to_contain_text("Downloading 5", timeout=60_000)
    assert 0.4 < phone[".app-brief progress"].evaluate("bar => bar.value") < 0.7
    host.held[LARGEST].set()
    phone.says("Ready offline")

    own = [name for name in first.files if name.startswith(build_folder(first.id))]
    counts = Counter(sent.path.removeprefix("/games/nlk/") for sent in host.sent)
    assert [name for name in (*own, "index.html") if counts[name] != 1] == []
    assert {sent.status for sent in host.sent} == {200}
    size = sum(sent.size for sent in host.sent)
    packed = sum(len(gzip.compress(data)) for data in first.files.values())
    print(f"The whole app: {size / 1e6:.2f} MB, {packed / 1e6:.2f} MB compressed")
    assert packed < 9_000_000

    host.sent.clear()
    phone.restart()
    phone.keep(host.app)
    assert [sent for sent in host.sent if "/app-" in sent.path] == []


def test_a_broken_download_goes_on_from_where_it_stopped(host, phone, first):
    [whole] = (data for name, data in first.files.items() if name.endswith(LARGEST))
    host.breaks[LARGEST], host.kept_open[LARGEST] = 3_000_000, threading.Event()
    phone.page.goto(host.app)
    # At a break the browser drops what has not been read, so it comes only after that is stored.
    part = f"{host.app}kept/part/{hashlib.sha256(whole).hexdigest()}"
    stored = "async (url) => (await (await caches.match(url))?.blob())?.size ?? 0"
    wait_until(lambda: phone.page.evaluate(stored, part) > 2_500_000, 60)
    host.kept_open[LARGEST].set()
    phone.sees("The download broke off")
    phone.says("Ready offline")
    broken, rest = host.sent_of(LARGEST)
    assert (broken.status, rest.status) == (200, 206)
    assert rest.size < len(whole) - 2_500_000
    assert len(host.sent_of("python_stdlib.zip")) == 1


def test_a_page_that_waits_for_a_broken_download_says_so_and_then_begins(host, new_phone):
    phone = new_phone()
    host.breaks[LARGEST] = 3_000_000
    phone.page.goto(f"{host.app}?learn")
    phone.sees("The download broke off")
    phone.page.locator(".board[data-active]").wait_for(timeout=180_000)


def test_two_apps_on_one_host_leave_each_other_alone(host, phone, first, second):
    inner = f"{host.app}club/"  # Even within the first one's scope.
    write_build(second, host.folder / "games/nlk/club")
    phone.keep(host.app)
    outer, before = "nlk.1.app /games/nlk/", phone.caches()
    phone.keep(inner)
    assert phone.caches()[outer] == before[outer]
    host.stop()
    for url, build in ((host.app, first), (inner, second)):
        phone.keep(url)
        assert build_of(phone.page) == build.id


def test_files_that_the_browser_has_cleared_are_fetched_again(host, phone):
    phone.keep(host.app)
    assert phone.page.evaluate("caches.delete('nlk.1.app /games/nlk/')")
    phone.keep(host.app)
    host.stop()
    phone.restart()
    phone.keep(host.app)


def test_a_full_store_is_said_plainly(host, phone):
    session = phone.context.new_cdp_session(phone.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 2_000_000})
    phone.page.goto(host.app)
    phone.sees("storage is blocked or full")
    phone.tap("Online only")
    expect(phone[".app-notes"]).to_be_in_viewport()


@pytest.mark.parametrize("answer", ["Not now", "Install"])
def test_the_offer_to_install_takes_an_answer(host, new_phone, answer):
    persist = "navigator.storage.persist = async () => (window.persisted = true);"
    phone = new_phone(script=NO_PYTHON + NO_OWN_PROMPT + persist)
    offer = """() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
      prompt: async () => ({ outcome: (window.outcome = "accepted") }) }))"""
    phone.keep(host.app)
    phone.page.wait_for_function("() => window.persisted")
    phone.page.evaluate(offer)
    phone.tap(answer)
    expect(phone[".app-notes"]).to_be_hidden()
    assert phone.page.evaluate("window.outcome") == ("accepted" if answer == "Install" else None)
    phone.keep(host.app)
    phone.page.evaluate(offer)
    assert phone[".app-notes"].is_visible() == (answer == "Install")


def test_chromium_finds_the_app_installable_even_offline(host, phone):
    phone.keep(host.app)
    host.stop()
    phone.restart()
    phone.keep(host.app)
    session = phone.context.new_cdp_session(phone.page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["id"] == manifest["manifest"]["scope"] == host.app
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    expect(phone.button("Install")).to_be_visible()
