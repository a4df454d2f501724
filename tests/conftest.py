import os

import pytest
from hypothesis import settings

from tests.server.cluster import postgres_programs

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NLK_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("NLK_DATABASE", raising=False)


def pytest_addoption(parser):
    why = "Serve the browser tests from the checkout, which saves building and compiling a wheel."
    parser.addoption("--checkout", action="store_true", help=why)


def pytest_collection_modifyitems(config, items):
    """Without PostgreSQL its tests are left out, except in CI, where they then fail."""
    if not postgres_programs() and not os.environ.get("CI"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("postgres")])
        items[:] = [item for item in items if not item.get_closest_marker("postgres")]
