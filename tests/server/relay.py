"""A port on loopback that passes connections on to a server, as a tunnel does."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from itertools import takewhile


@contextmanager
def relay(server, rewrite=lambda head: head):
    """Yields the server as seen through it. ``rewrite`` changes each connection's first headers."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            head = b"".join(takewhile(bytes.strip, self.rfile))
            with socket.create_connection(("127.0.0.1", server.port)) as origin:
                origin.sendall(rewrite(head) + b"\r\n")
                threading.Thread(target=_pump, args=(self.rfile.read1, origin), daemon=True).start()
                _pump(origin.recv, self.connection)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.seen_through(listener.server_address[1])
        finally:
            listener.shutdown()


def _pump(read, target):
    with suppress(OSError, ValueError):
        while data := read(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)
