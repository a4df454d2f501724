"""The app's proofs, which the README's test command leaves out: ``pytest tests/app``.

They share one build, made by ``nlk site`` from the wheel, and a later one that differs in a text.
"""

import os
import subprocess
import sys
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from nlk.client.document import build_folder, named_build
from nlk.device.site.assemble import Build, assemble
from nlk.device.site.folder import write_build
from tests.app.file_host import FileHost
from tests.app.phone import Phone
from tests.browser.conftest import chromium_options, installed  # noqa: F401 - a fixture


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="session")
def built(installed, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("built")
    command = [sys.executable, "-m", "nlk", "site", folder]
    wheel = {name: value for name, value in installed.items() if name != "NLK_CACHE"}
    subprocess.run(command, env=os.environ | wheel, check=True)
    return folder


@pytest.fixture(scope="session")
def first(built):
    return Build(named_build((built / "index.html").read_text("utf-8")), files_in(built))


@pytest.fixture(scope="session")
def second(built, first):
    client, runtime = (files_in(built / build_folder(first.id) / n) for n in ("web", "runtime"))
    texts = "lang/en.front.json"
    client[texts] = client[texts].replace(b"Adviser for real cards", b"Brand new")
    client["pages/learn.js"] += b"// The second build.\n"
    return assemble(client, runtime)


@pytest.fixture
def host(first, tmp_path):
    """A file host with the first build at ``app``, under a path."""
    host = FileHost(tmp_path / "www")
    host.app = f"{host.url}/games/nlk/"
    host.publish = partial(write_build, folder=host.folder / "games/nlk")
    host.publish(first)
    yield host.start()
    host.stop()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def new_phone(playwright, tmp_path):
    """Any error on its pages fails the test, as does a request to any host but the test's own."""
    phones = []

    def new(**options):
        profile = tmp_path / f"profile-{len(phones)}"
        launch = playwright.chromium.launch_persistent_context
        phones.append(Phone(partial(launch, profile, **chromium_options()), **options))
        return phones[-1]

    yield new
    for phone in phones:
        phone.context.close()
        assert phone.errors == []
        assert len({url.removeprefix("blob:").split("/")[2] for url in phone.requested}) == 1


@pytest.fixture
def phone(new_phone):
    return new_phone()
