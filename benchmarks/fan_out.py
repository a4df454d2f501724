"""The limit for ``benchmarks.load``: the same stack, which only passes each message to a group."""

import sys
from collections import defaultdict
from contextlib import suppress

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from nlk.server.listening import listen, make_server

groups: defaultdict[str, set[WebSocket]] = defaultdict(set)


async def relay(socket: WebSocket) -> None:
    await socket.accept()
    group = groups[socket.path_params["code"]]
    group.add(socket)
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            text = await socket.receive_text()
            for member in list(group):
                await member.send_text(text)


if __name__ == "__main__":
    app = Starlette(routes=[WebSocketRoute("/api/tables/{code}/socket", relay)])
    make_server(app).run([listen("127.0.0.1", int(sys.argv[1]))])
