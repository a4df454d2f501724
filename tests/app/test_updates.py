"""From one build to the next."""

import pytest

from nlk.client.document import build_folder
from tests.app.phone import NO_PYTHON, build_of
from tests.helpers import wait_until


@pytest.fixture
def phone(new_phone):
    return new_phone(script=NO_PYTHON)


def fetched(host):
    return sorted(sent.path.rpartition("/")[2] for sent in host.sent if "/app-" in sent.path)


def test_an_update_fetches_only_what_changed_and_open_pages_keep_their_files(
    host, phone, first, second
):
    phone.keep(host.app)
    host.publish(second)
    host.sent.clear()
    old = phone.new_tab(host.app)
    old.get_by_text("A new version of NLK is ready").wait_for()
    assert fetched(host) == ["en.front.json", "files.json", "learn.js"]

    host.stop()
    phone.keep(host.app)
    phone.sees("Brand new")
    assert (build_of(old), build_of(phone.page)) == (first.id, second.id)
    path = f"{build_folder(first.id)}/web/pages/learn.js"
    text = old.evaluate("async (path) => (await fetch(path)).text()", path)
    assert text.encode() == first.files[path]
    old.get_by_role("button", name="Use it now").click()
    old.get_by_text("Brand new").wait_for()


@pytest.mark.parametrize(
    ("name", "instead"),
    [("learn.js", None), ("learn.js", b"// Stale.\n"), ("files.json", b'{"files": {}}')],
    ids=["missing", "stale", "false-listing"],
)
def test_a_half_deployed_host_leaves_the_old_build_whole(host, phone, first, second, name, instead):
    phone.keep(host.app)
    host.publish(second)
    host.sent.clear()
    host.wrong[name] = instead
    phone.keep(host.app)
    wait_until(lambda: phone.page.wait_for_timeout(50) or len(host.sent_of(name)) > 2)
    phone.keep(host.app)
    assert build_of(phone.page) == first.id
    host.wrong.clear()
    phone.tap("Use it now")
    phone.sees("Brand new")


def test_another_page_at_the_apps_address_is_not_taken_for_an_update(host, phone, first):
    phone.keep(host.app)
    for page in (None, b"<html>This tunnel is closed.</html>", first.files["index.html"][:-90]):
        host.sent.clear()
        host.wrong["index.html"] = page
        phone.keep(host.app)
        wait_until(lambda: host.sent_of("index.html"))
    phone.restart()
    phone.keep(host.app)
    assert build_of(phone.page) == first.id
