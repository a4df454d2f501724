"""The checks and headers that every request gets."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nlk.client.document import security_policy
from nlk.device.site.service_worker import SERVICE_WORKER
from nlk.server.http.site import Site


class Gate:
    """Middleware that checks the Host and Origin, strips a proxy's prefix, and adds our headers."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._policy = security_policy(with_app=site.app is not None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers, site = Headers(scope=scope), self._site
        host = headers.get("host", "").lower()
        if complaint := self._complaint(host, headers.get("origin")):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await PlainTextResponse(complaint, 403)(scope, receive, send)
        if site.prefix and f"{scope['path']}/".startswith(f"{site.prefix}/"):
            scope = {**scope, "path": scope["path"].removeprefix(site.prefix) or "/"}
        if scope["type"] == "websocket":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = MutableHeaders(scope=message)
                added.setdefault("Cache-Control", "no-cache")
                added["X-Content-Type-Options"] = "nosniff"
                if _obeys_policies(scope["path"], added.get("content-type", "")):
                    added.setdefault("Content-Security-Policy", self._policy_for(host))
                    added["Referrer-Policy"] = "same-origin"
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _policy_for(self, host: str) -> str:
        # Older Safari does not count a socket to the same host as 'self'.
        hosts = dict.fromkeys(filter(None, (host, self._site.public_host)))
        sockets = " ".join(f"ws://{name} wss://{name}" for name in hosts)
        return f"{self._policy} {sockets}; frame-ancestors 'none'"

    def _complaint(self, host: str, origin: str | None) -> str | None:
        if not self._site.knows(host):
            return (
                "This server does not know that name. Start it with --public-url and its address."
            )
        ours = (host, self._site.public_host or host)
        if origin is not None and origin.lower().partition("://")[2] not in ours:
            return "Pages of other sites may not use this server. Is --public-url missing?"
        return None


def _obeys_policies(path: str, content_type: str) -> bool:
    """A page's modules and styles are under the page's policies. A worker needs its own."""
    is_worker = path.endswith(("worker.js", f"/{SERVICE_WORKER}"))
    return is_worker or not content_type.startswith(("text/javascript", "text/css"))
