import pytest

from tests.server.cluster import Cluster
from tests.server.harness import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), "--grace", 0.6) as running:
        yield running


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def place(request, tmp_path):
    """An empty database of each kind, as ``open_database`` names it."""
    if request.param == "sqlite":
        return tmp_path / "tables"
    return request.getfixturevalue("cluster").new_database()
