import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

import pytest

from nlk import processes

CANCELLED = """
import time
pool = Pool(1)
pool.submit(int).result()
tasks = [pool.submit(time.sleep, 600) for _ in range(9)]
tasks[-1].cancel()
[process] = multiprocessing.active_children()
process.kill()
assert tasks[0].exception()
"""

HALF_SENT = """
import time
pool = Pool(1)
pool.submit(int).result()
# This callback holds up the pool's reader, so the next result sticks in the pipe.
pool.submit(time.sleep, 0.3).add_done_callback(lambda _: time.sleep(1.5))
pool.submit(bytes, 10_000_000)
time.sleep(1)
"""


@pytest.mark.parametrize("program", [CANCELLED, HALF_SENT], ids=["cancelled", "half sent"])
def test_a_pool_ends_quietly_whatever_became_of_its_tasks(program):
    whole = f"import multiprocessing\nfrom nlk.processes import Pool\n{program}\npool.end()"
    ended = subprocess.run([sys.executable, "-c", whole], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr.decode()) == (0, "")


@pytest.mark.parametrize(("system", "count"), [("win32", 61), ("linux", 200)])
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch, system, count):
    asked = []
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda _, most, *rest: asked.append(most))
    processes.Pool(200)
    assert asked == [count]
