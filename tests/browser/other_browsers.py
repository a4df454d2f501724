"""Firefox over WebDriver BiDi, and WebKit over classic WebDriver. Playwright drives neither build.

Whatever they ask of any host but loopback goes to a proxy on a closed port of our own.
"""

import base64
import json
import os
import shutil
import socket
import subprocess
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import psutil
from websockets.sync.client import connect

from tests.helpers import free_port, wait_until

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
_FIREFOX_OFFLINE = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def missing_programs(name):
    return [program for program in PROGRAMS[name] if not shutil.which(program)]


@contextmanager
def running(command, home, **options):
    """A program with a home folder of its own. It ends with all that it has started."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home)} | options.pop("env", {})
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with psutil.Popen(command, env=env, **options) as process:
        try:
            yield process
        finally:
            for member in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    member.terminate()


def closed_port(stack):
    """Bound, so that nothing else can listen on it."""
    holder = stack.enter_context(socket.socket())
    holder.bind(("127.0.0.1", 0))
    return holder.getsockname()[1]


def wait_for_port(port):
    def is_open():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_until(is_open, every=0.1)


def mouse_click(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}


class Firefox:
    """``errors`` has what the browser itself has logged as errors of its pages."""

    def __init__(self, stack: ExitStack, home):
        port, self._ids, self.errors = free_port(), count(1), []
        settings = _FIREFOX_OFFLINE | {"network.proxy.socks_port": closed_port(stack)}
        lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items())
        (home / "user.js").write_text("\n".join(lines))
        options = ["--headless", "--profile", str(home), "--remote-debugging-port", str(port)]
        stack.enter_context(running(["firefox-esr", *options], home))
        wait_for_port(port)
        address = f"ws://127.0.0.1:{port}/session"
        self._socket = stack.enter_context(connect(address, proxy=None, max_size=None))
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(60))).get("id") != number:
            if answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self._call("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", viewport=size, **self._tab)

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        done = self._call("script.evaluate", expression=script, awaitPromise=True, target=self._tab)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", **mouse_click(x, y), **self._tab)

    def picture(self):
        return base64.b64decode(
            self._call("browsingContext.captureScreenshot", **self._tab)["data"]
        )


class WebKit:
    """Classic WebDriver has no log, so ``errors`` stays empty: a test listens in the page."""

    def __init__(self, stack: ExitStack, home):
        port, self.errors = free_port(), []
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
        screen = stack.enter_context(running(command, home, stdout=subprocess.PIPE))
        proxy = f"http://127.0.0.1:{closed_port(stack)}"
        env = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1"}
        env |= {"DISPLAY": f":{int(screen.stdout.readline())}", "LANG": "C.UTF-8"}
        # Without a graphics card, drawing on the processor is much quicker than emulating one.
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        stack.enter_context(running(["WebKitWebDriver", f"--port={port}"], home, env=env))
        wait_for_port(port)
        self._url = f"http://127.0.0.1:{port}/session"
        self._url += "/" + self._call("", {"capabilities": {}})["sessionId"]

    def _call(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        try:
            with _DIRECT.open(self._url + path, data, timeout=60) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()) from None

    def go(self, url):
        self._call("/url", {"url": url})

    def resize(self, width, height):
        """The window has a least width of its own, and a toolbar."""
        toolbar = self.evaluate("outerHeight - innerHeight")
        self._call("/window/rect", {"width": width, "height": height + toolbar})
        wait_until(lambda: self.evaluate("innerHeight") == height)

    def evaluate(self, expression):
        return self._call("/execute/sync", {"script": f"return ({expression})", "args": []})

    def click(self, x, y):
        self._call("/actions", mouse_click(x, y))

    def picture(self):
        return base64.b64decode(self._call("/screenshot"))
