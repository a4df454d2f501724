"""A server of this checkout or of the first release, and what a visitor can do there."""

import asyncio
import io
import json
import os
import secrets
import socket
import subprocess
import sys
import tarfile
import tempfile
import urllib.error
import urllib.request
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from nlk import Deal, Record
from nlk.record import position_to_json, to_text

ROOT = Path(__file__).parent.parent
RELEASE = "b81ea5d"

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_visitors = count()


@dataclass(frozen=True)
class Seat:
    code: str
    key: str


@dataclass
class Server:
    port: int
    process: psutil.Popen

    def post(self, path: str, body: object, address: str | None = None) -> tuple[int, Any]:
        """The status and the answer. Without an ``address``, the request is a new visitor's."""
        high, low = divmod(next(_visitors) % 65_536, 256)
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"X-Forwarded-For": address or f"198.18.{high}.{low}"}
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{path}", data, headers)
        try:
            with _DIRECT.open(request) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as refusal:
            return refusal.code, json.load(refusal)

    def metrics(self) -> dict[str, float]:
        """Its metrics by their names and labels, and its own ``cpu`` seconds."""
        with _DIRECT.open(f"http://127.0.0.1:{self.port}/metrics") as response:
            lines = [line.rsplit(" ", 1) for line in response.read().decode().splitlines()]
        found = {name: float(value) for name, value in lines if not name.startswith("#")}
        return defaultdict(float, found, cpu=sum(self.process.cpu_times()[:2]))

    def upload(self, deal: Deal) -> str:
        return str(self.post("/api/deals", to_text(Record.of(deal)).encode())[1]["replay"])

    def new_table(self, replay: str, step: int, seat: int, **settings: str) -> Seat | None:
        """A seat among bots at this point of an uploaded deal. ``None`` if the server is full."""
        key, place = secrets.token_hex(16), {"replay": replay, "step": step, "seat": seat}
        wanted = {"key": key, "name": "Anna", "settings": settings, "play_on": place}
        status, answer = self.post("/api/tables", wanted)
        assert status == 201 or answer["code"] == "server_full", answer
        return Seat(answer["code"], key) if status == 201 else None

    @asynccontextmanager
    async def sitting(self, seat: Seat) -> AsyncIterator[ClientConnection]:
        url = f"ws://127.0.0.1:{self.port}/api/tables/{seat.code}/socket"
        async with connect(url, proxy=None, ping_interval=None, open_timeout=60) as line:
            await line.send(json.dumps({"type": "hello", "key": seat.key}))
            yield line


@contextmanager
def release_at(checkout: Path | None) -> Iterator[Path]:
    """This checkout of the first release, or else a temporary one from git."""
    if checkout:
        yield checkout
        return
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)


@asynccontextmanager
async def serving(checkout: Path, *program: str) -> AsyncIterator[Server]:
    """Run ``program``, by default ``nlk``, on loopback. It is handed over once its engine is up."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    paths = filter(None, (str(checkout / "src"), os.environ.get("PYTHONPATH")))
    env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    with tempfile.TemporaryDirectory(dir=os.environ.get("NLK_DATA")) as data:
        command = [sys.executable, "-P", *(program or ("-m", "nlk")), "serve", "--no-browser"]
        command += ["--max-tables", "99999", "--data", data, "--port", str(port)]
        server = Server(port, psutil.Popen(command, env=env, stdout=subprocess.DEVNULL))
        try:
            await _wait_for_engine(server)
            yield server
        finally:
            server.process.kill()
            server.process.wait()


async def _wait_for_engine(server: Server) -> None:
    study = {"position": position_to_json(Deal.shuffled(4, 1).position), "advise": True}
    while server.process.poll() is None:
        with suppress(OSError):
            if server.post("/api/study", study)[0] == 200:
                return
        await asyncio.sleep(0.3)
    sys.exit("A server did not start.")
