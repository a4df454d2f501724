import sys
from functools import partial

import pytest

from tests.faults.hasty_server import be_hasty
from tests.faults.quick_server import QuickServer
from tests.faults.storm import Storm
from tests.server.cluster import Cluster

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="It limits another process's files."
)


def test_sqlite_keeps_its_promises_through_kills_and_a_full_disk(tmp_path):
    storm = Storm(tmp_path, seed=1, server=QuickServer).run(kills=4)
    assert (storm.broken, storm.faults) == ([], {"kills": 4, "full disks": 1})
    assert len(storm.ledger.moves) > 10


@pytest.mark.postgres
def test_postgres_keeps_its_promises_through_kills_and_a_crash(tmp_path):
    with Cluster() as cluster:
        storm = Storm(tmp_path, seed=1, cluster=cluster, server=QuickServer).run(kills=4)
    assert (storm.broken, storm.faults) == ([], {"kills": 4, "database crashes": 1})
    assert len(storm.ledger.moves) > 10


def test_the_storm_catches_a_server_that_acknowledges_before_it_saves(tmp_path):
    hasty = partial(QuickServer, fault=be_hasty)
    storm = Storm(tmp_path, seed=1, server=hasty).run(kills=1)
    assert [line for line in storm.broken if "acknowledged at" in line]
