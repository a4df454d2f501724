"""A server process as ``benchmarks.load`` sees it from outside."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import suppress

import psutil

from benchmarks.crowd import key_of

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_QUIET_CPU = 0.03


class ServerProcess:
    """``command`` is a module and its arguments, which the port then follows."""

    def __init__(self, command: list[str]) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self._url = f"http://127.0.0.1:{self.port}"
        arguments = [sys.executable, "-m", *command, str(self.port)]
        self._process = psutil.Popen(arguments, stdout=subprocess.DEVNULL)

    @property
    def cpu_seconds(self) -> float:
        return float(sum(self._process.cpu_times()[:2]))

    @property
    def memory(self) -> int:
        return int(self._process.memory_info().rss)

    async def settle(self) -> None:
        """Wait until it has started and loaded its engine."""
        before = -1.0
        while self.cpu_seconds - before > _QUIET_CPU or not self._process.net_connections():
            if self._process.poll() is not None:
                raise SystemExit("The server did not start.")
            before = self.cpu_seconds
            await asyncio.sleep(1)

    def metric(self, name: str) -> float:
        with _DIRECT.open(f"{self._url}/metrics") as response:
            [value] = re.findall(rf"^{name} (\S+)", response.read().decode(), re.MULTILINE)
        return float(value)

    def takes_a_new_table(self) -> bool:
        body = json.dumps({"key": key_of("new", 0), "name": "Latecomer"}).encode()
        with suppress(urllib.error.HTTPError), _DIRECT.open(f"{self._url}/api/tables", body):
            return True
        return False

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
