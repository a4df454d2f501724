import pytest

from tests.server.harness import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), "--grace", 0.6) as running:
        yield running
