import asyncio
import inspect
import random
from functools import partial

import pytest

from nlk.rules import shuffle
from nlk.table import dealing
from tests.device.tabs import Database, Tab


@pytest.fixture(autouse=True)
def _same_deals(monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(dealing, "shuffle", partial(shuffle, rng=rng))
    monkeypatch.setattr(dealing.secrets, "randbelow", rng.randrange)


@pytest.fixture
def tab():
    return Tab(Database())


def pytest_pyfunc_call(pyfuncitem):
    """Runs a test that is a coroutine."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True
