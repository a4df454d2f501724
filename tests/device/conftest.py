import asyncio
import inspect

import pytest

from tests.device.tabs import Database, Tab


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
