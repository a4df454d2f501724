"""A script that runs the command in its arguments for as long as its own input stays open.

The server holds the other end of that input, which the system closes however the server ends. So
even a killed server leaves no tunnel behind, through which the port's next user would be public.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import psutil

_SECONDS_TO_END = 2


def keep(command: list[str]) -> None:
    is_over = threading.Event()

    def wait_for(ending: Callable[[], object]) -> None:
        ending()
        is_over.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: is_over.set())
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    for ending in (child.wait, lambda: os.read(sys.stdin.fileno(), 1)):
        threading.Thread(target=wait_for, args=(ending,), daemon=True).start()
    is_over.wait()
    _end_descendants()
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)  # Any that began meanwhile, and the keeper itself.


def _end_descendants() -> None:
    """All of them, as some installers put a small launcher in front of the real program."""
    running = psutil.Process().children(recursive=True)
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for process in running:
            with suppress(psutil.Error):
                end(process)
        running = psutil.wait_procs(running, _SECONDS_TO_END)[1]


if __name__ == "__main__":
    keep(sys.argv[1:])
