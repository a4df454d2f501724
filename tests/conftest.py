import os
import shutil

import pytest
from hypothesis import settings

from nlk.processes import all_cores
from tests.browser.other_browsers import PROGRAMS, missing_programs
from tests.server.cluster import postgres_programs

collect_ignore = ["app"]  # The app's proofs need a build, and have a command of their own.

# These go first, so that no worker is left alone with a long file at the end. The first two
# compile different engines, the checkout's and the wheel's, so neither worker waits for the other.
SLOWEST = (
    "tests/training/test_selfplay.py",
    "tests/browser/test_layout.py",
    "tests/browser/",
    "tests/faults/",
    "tests/server/",
    "tests/training/",
    "tests/app/test_engine.py",
    "tests/app/test_other_browsers_offline.py",
    "tests/app/test_device_start.py",
    "tests/app/test_offline.py",
    "tests/app/test_updates.py",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NLK_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("NLK_DATABASE", raising=False)


@pytest.fixture(autouse=True)
def _english_whatever_the_machine_speaks(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


def pytest_addoption(parser):
    why = "Serve the browser tests from the checkout, which saves building and compiling a wheel."
    parser.addoption("--checkout", action="store_true", help=why)


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs on several workers. Chosen tests run without any, and start sooner."""
    return 0 if config.option.file_or_dir or config.option.keyword else min(all_cores(), 4)


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("CI"):  # There, a test that lacks its program fails.
        leave_out_those_that_lack_a_program(config, items)
    items.sort(key=place_in_the_run)


def leave_out_those_that_lack_a_program(config, items):
    absent = {name for name in PROGRAMS if missing_programs(name)}
    absent |= set() if postgres_programs() else {"postgres"}
    absent |= {name for name in ("node", "nginx") if not shutil.which(name)}
    left_out = [item for item in items if any(map(item.get_closest_marker, absent))]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def place_in_the_run(item):
    places = (place for place, start in enumerate(SLOWEST) if item.nodeid.startswith(start))
    return next(places, len(SLOWEST))
