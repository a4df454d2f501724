"""The client's files, in a folder named by their hash, so that a browser fetches each only once."""

import hashlib
import mimetypes

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from nlk.client.files import client_files

FOR_EVER = "public, max-age=31536000, immutable"


class ClientRoutes:
    """For a server without a build, which has such a ``folder`` of its own."""

    def __init__(self) -> None:
        self._files = client_files()
        self._id = hashlib.sha256(repr(self._files).encode()).hexdigest()[:12]
        self.folder = f"client-{self._id}"

    def routes(self) -> list[BaseRoute]:
        return [Route("/client-{id}/web/{path:path}", self.file)]

    async def file(self, request: Request) -> Response:
        if (path := request.path_params["path"]) not in self._files:
            raise HTTPException(404)
        # A page from before an upgrade may still ask. It gets today's file, but must not keep it.
        headers = {"Cache-Control": FOR_EVER} if request.path_params["id"] == self._id else {}
        return Response(self._files[path], 200, headers, mimetypes.guess_type(path)[0])
