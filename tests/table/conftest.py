from types import SimpleNamespace

import pytest

from nlk.table import results


@pytest.fixture
def clock(monkeypatch):
    """The time of day as tables read it. A test moves ``now`` on."""
    clock = SimpleNamespace(now=1_790_000_000)
    monkeypatch.setattr(results, "now", lambda: clock.now)
    return clock
