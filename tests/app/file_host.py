"""A plain file server: no rewrites, no compression, and no idea of most files' types."""

import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.helpers import free_port

TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


class Sent(NamedTuple):
    path: str
    status: int
    size: int


class FileHost:
    """Serves ``folder``, and lists what it has ``sent``.

    A file named in ``breaks`` stops after so many bytes, once. One in ``wrong`` has those bytes
    instead, or is missing for ``None``. One in ``held`` waits for its event before it is sent, and
    one in ``kept_open`` afterwards.
    """

    def __init__(self, folder):
        self.folder, self._port, self._server = folder, free_port(), None
        self.url = f"http://127.0.0.1:{self._port}"
        self.sent, self.breaks, self.wrong, self.held, self.kept_open = [], {}, {}, {}, {}

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), _Handler)
        self._server.host = self
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        for event in (*self.held.values(), *self.kept_open.values()):
            event.set()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def sent_of(self, name):
        return [sent for sent in self.sent if sent.path.endswith(name)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server.host, re.sub("/$", "/index.html", urlsplit(self.path).path)
        file = host.folder / path[1:]
        data = host.wrong.get(file.name, file.read_bytes() if file.is_file() else None)
        if file.name in host.held:
            host.held[file.name].wait()
        start = int(re.fullmatch(r"bytes=(\d+)-", self.headers["Range"] or "bytes=0-")[1])
        status, body = (404, b"") if data is None else (206 if start else 200, data[start:])
        self.send_response(status)
        self.send_header("Content-Type", TYPES.get(file.suffix, "text/plain"))
        self.send_header("Content-Length", str(len(body)))
        if status == 206:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.end_headers()
        body = body[: host.breaks.pop(file.name, None)]
        host.sent.append(Sent(path, status, len(body)))
        with suppress(ConnectionError):  # The browser was closed.
            self.wfile.write(body)
        if file.name in host.kept_open:
            host.kept_open[file.name].wait()

    def log_message(self, *_):
        pass
