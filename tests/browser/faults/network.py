"""A page's network, on which chosen requests go wrong.

It uses Chromium's DevTools protocol, as Playwright's routes would turn off the browser's cache.
"""

import base64
import json
import urllib.parse
from contextlib import suppress
from fnmatch import fnmatchcase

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
    """Lists the requests that the page's scripts make, and gives each the fault that it is due.

    ``aim`` gets a request's number, its method and path, and its body, and returns a fault or
    ``None``. ``module`` matches the address of a script or a style sheet, which fails once.
    """

    def __init__(self, page, server, aim, module=None):
        self.requests, self.struck, self.held = [], [], None
        self._server, self._aim, self._module = server, aim, module
        self._session = page.context.new_cdp_session(page)
        self._session.on("Fetch.requestPaused", self._intercept)
        patterns = [{"resourceType": kind} for kind in ("Fetch", "XHR")]
        if module:
            patterns.append({"urlPattern": module})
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
        parts = request.get("postDataEntries", [])
        body = b"".join(base64.b64decode(part.get("bytes", "")) for part in parts)
        if self._module and fnmatchcase(request["url"], self._module):
            fault = None if "module" in self.struck else "module"
        else:
            line = f"{request['method']} {path}"
            fault = self._aim(len(self.requests), line, body)
            self.requests.append(line)
        if fault:
            self.struck.append(fault)
        if fault in ("lose", "repeat"):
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
