"""The real server, for a storm that has little time: it starts at once, and its timers are short.

It is forked from a process that has imported it already, and never loads the engine, which the
storm's beginners do not use.
"""

import multiprocessing
import os
import sys

from nlk import engine
from nlk.cli import main
from nlk.server.live import process, rooms, scheduler
from nlk.server.storage import postgres
from nlk.table import schedule
from tests.server.harness import Server


class QuickServer(Server):
    """``fault`` is called in the new process, before it serves."""

    def __init__(self, *arguments, fault=None, **options):
        super().__init__(*arguments, command=(), **options)
        self._fault = fault

    def launch(self):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["nlk.cli.serve", "nlk.server.storage.postgres", "pytest"])
        reader, writer = forks.Pipe(duplex=False)
        with reader, writer:
            self.process = _Child(
                forks.Process(target=_serve, args=(self._command, writer, self._fault))
            )
            self.follow(open(os.dup(reader.fileno()), "rb"))  # noqa: SIM115


class _Child:
    """A forked process with the methods of a ``Popen``."""

    def __init__(self, child):
        child.start()
        self.pid, self.kill, self.wait = child.pid, child.kill, child.join
        self.poll = lambda: child.exitcode


def _serve(arguments, output, fault):
    sys.stdout = sys.stderr = open(output.fileno(), "w", buffering=1)  # noqa: SIM115
    engine.start = lambda: None
    engine.is_down = lambda: False
    process._HEARTBEAT_SECONDS = rooms._SWEEP_SECONDS = scheduler._RETRY_SECONDS = 0.2
    schedule.CUT_SECONDS, postgres._DEAD_AFTER = 0.2, 1
    if fault:
        fault()
    main(arguments)
