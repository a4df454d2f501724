"""A page's network, on which one request goes wrong.

It uses Chromium's DevTools protocol, as Playwright's routes would turn off the browser's cache.
"""

import base64
import json
import urllib.parse
from contextlib import suppress

from playwright.sync_api import Error

FAULTS = {
    "delay": "the request is held while the player goes on",
    "fail": "it never reaches the server",
    "lose": "the server gets it, and the answer is lost",
    "repeat": "the server gets it twice",
    "proxy": "a proxy answers with an error page",
    "limit": "the server says that there are too many requests",
}
FOR_FILES = ("delay", "fail", "proxy")

_TOO_FAST = {"code": "too_fast", "details": {}, "message": "too many requests", "reasons": []}


class Network:
    """Counts the requests that the page's scripts make, and gives number ``target`` the fault.

    With the fault ``module``, the target is the address of a script or a style sheet, which fails.
    """

    def __init__(self, page, server, target=None, fault=None):
        self.requests, self.held, self.has_struck = [], None, False
        self._server, self._target, self._fault = server, target, fault
        self._session = page.context.new_cdp_session(page)
        self._session.on("Fetch.requestPaused", self._intercept)
        patterns = [{"resourceType": kind} for kind in ("Fetch", "XHR")]
        if fault == "module":
            patterns = [{"urlPattern": target}]
            self._session.send("Network.enable")
            self._session.send("Network.setCacheDisabled", {"cacheDisabled": True})
        self._session.send("Fetch.enable", {"patterns": patterns})

    def release(self):
        paused, self.held = self.held, None
        self._send("continueRequest", paused)

    def _intercept(self, paused):
        request = paused["request"]
        address = urllib.parse.urlsplit(request["url"])
        path = address.path + (f"?{address.query}" if address.query else "")
        is_target = self._target in (len(self.requests), request["url"]) and not self.has_struck
        fault = self._fault if is_target else None
        self.has_struck |= is_target
        self.requests.append(f"{request['method']} {path}")
        if fault in ("lose", "repeat"):
            parts = request.get("postDataEntries", [])
            body = b"".join(base64.b64decode(part.get("bytes", "")) for part in parts)
            self._server.http(path, body if request["method"] == "POST" else None)
        if fault == "delay":
            self.held = paused
        elif fault in ("fail", "lose", "module"):
            self._send("failRequest", paused, errorReason="ConnectionReset")
        elif fault == "proxy":
            self._answer(paused, 502, "<h1>Bad Gateway</h1>")
        elif fault == "limit":
            self._answer(paused, 429, json.dumps(_TOO_FAST))
        else:
            self._send("continueRequest", paused)

    def _answer(self, paused, status, text):
        body = base64.b64encode(text.encode()).decode()
        self._send("fulfillRequest", paused, responseCode=status, body=body)

    def _send(self, command, paused, **details):
        # The page may have withdrawn the request, or been left.
        with suppress(Error):
            self._session.send(f"Fetch.{command}", {"requestId": paused["requestId"], **details})
