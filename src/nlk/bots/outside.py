"""A program that speaks the engine protocol, as a bot."""

import json
import os
import queue
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from nlk.bots.failure import BotFailure
from nlk.bots.interface import NO_LIMITS, Limits
from nlk.record import view_to_json
from nlk.rules import Move, NlkError, View, parse_move
from nlk.rules.errors import quote

TIMEOUT = 10.0
_FIRST_ANSWER_FACTOR = 6  # The first answer may take this many timeouts, to load or compile.
_MAX_REPLY = 65536
_MAX_PRINTED = 1_000_000
_MAX_TRACE = 10_000


class OutsideBot:
    """A bot whose moves come from another program, over its standard input and output.

    The program starts at the first move, and again after a :class:`BotFailure`. It has ``timeout``
    seconds for a move, beyond the move's own limit. What it writes to standard error is passed on
    after each move, or else is the failure's ``trace``, so that a fault can be shown just once.
    """

    def __init__(self, command: str | Sequence[str], timeout: float = TIMEOUT) -> None:
        self._command = split_command(command) if isinstance(command, str) else command
        self._timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._printed: IO[bytes] | None = None

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        request = {"op": "move"} | view_to_json(view)
        request |= {k: v for k, v in (("ms", limits.ms), ("nodes", limits.nodes)) if v is not None}
        try:
            move = _read_move(self._ask(request, self._timeout + (limits.ms or 0) / 1000), view)
        except BotFailure as failure:
            failure.trace = self._take_printed()[-_MAX_TRACE:]
            self.close()  # A late or extra line must not answer the next request.
            raise
        sys.stderr.write(self._take_printed())
        return move

    def close(self) -> None:
        if process := self._process:
            self._process = None
            self._requests.put(None)
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)  # With whatever it has started.
            process.wait()
        if self._printed:
            self._printed.close()
            self._printed = None

    def _take_printed(self) -> str:
        """What the program has written to standard error since the last call."""
        if not self._printed:
            return ""
        self._printed.seek(0)
        printed = self._printed.read(_MAX_PRINTED)
        self._printed.seek(0)
        self._printed.truncate()
        return printed.decode(errors="replace")

    def _ask(self, request: dict[str, Any], timeout: float) -> bytes:
        if not self._process:
            self._start()
            timeout *= _FIRST_ANSWER_FACTOR
        self._requests.put(json.dumps(request).encode() + b"\n")
        try:
            reply = self._replies.get(timeout=timeout)
        except queue.Empty:
            raise BotFailure(f"hung: no answer in {timeout:g} s") from None
        if not reply:
            raise BotFailure("crashed: it ended without an answer")
        return reply

    def _start(self) -> None:
        try:
            self._printed = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._process = process = subprocess.Popen(
                [_find(self._command[0]) or self._command[0], *self._command[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._printed,
                start_new_session=sys.platform != "win32",
            )
        except OSError as error:
            raise BotFailure(f"could not start: {error.strerror}") from None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        ends = (process.stdin, process.stdout, self._requests, self._replies)
        # Pipes have no timeout on Windows, so a thread does the waiting.
        threading.Thread(target=_relay, args=ends, daemon=True).start()


def can_run(program: str) -> bool:
    return bool(_find(program))


def _find(program: str) -> str | None:
    """A bare ``python`` is the activated environment's, or else the one that runs nlk.

    The path is given in full, as Windows would first look beside the Python that made a virtual
    environment, and that one has none of its packages.
    """
    found = shutil.which(program)
    if program.lower().removesuffix(".exe") not in ("python", "python3"):
        return found
    activated = os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX")
    is_activated = found and activated and Path(found).is_relative_to(activated)
    return found if is_activated else sys.executable


def split_command(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise NlkError(f"cannot read the command {quote(command)}: {error}") from None
    return [word.strip('"') for word in words] if sys.platform == "win32" else words


def _relay(
    stdin: IO[bytes],
    stdout: IO[bytes],
    requests: "queue.SimpleQueue[bytes | None]",
    replies: "queue.SimpleQueue[bytes]",
) -> None:
    with suppress(OSError), stdin, stdout:
        while request := requests.get():
            stdin.write(request)
            stdin.flush()
            replies.put(stdout.readline(_MAX_REPLY))
    replies.put(b"")


def _read_move(reply: bytes, view: View) -> Move:
    shown = quote(reply.decode(errors="replace").strip(), 80)
    try:
        move = parse_move(json.loads(reply)["move"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BotFailure(f"answered with no move: {shown}") from None
    if move not in view.legal_moves():
        raise BotFailure(f"played illegally: {shown}")
    return move
