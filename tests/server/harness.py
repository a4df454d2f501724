"""A real server in a process of its own, and clients that speak its messages."""

import copy
import json
import os
import secrets
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from itertools import count

from websockets.sync.client import connect

from tests.helpers import free_port, wait_until

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server:
    def __init__(
        self,
        data,
        *options,
        database=None,
        env=None,
        command=(sys.executable, "-m", "nlk"),
        port=None,
    ):
        self.data, self.port, self._env = data, port or free_port(), os.environ | (env or {})
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "serve", "--no-browser"]
        self._command += ["--database", database] if database else ["--data", str(data)]
        self._command += ["--port", str(self.port), *map(str, options)]
        self.process, self.output = None, ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output

    def follow(self, pipe):
        def collect():
            with pipe:
                for line in pipe:
                    self.output += line.decode()

        threading.Thread(target=collect, daemon=True).start()

    def launch(self):
        self.process = subprocess.Popen(
            self._command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._env,
            cwd=self.data.parent,
        )
        self.follow(self.process.stdout)

    def start(self):
        self.launch()
        wait_until(self.answers)
        return self

    def answers(self):
        assert self.process.poll() is None, self.output
        try:
            return self.http("/")[0]
        except OSError:
            return False

    def seen_through(self, port, prefix=""):
        """The same server, for visitors who come by a proxy or tunnel on that port."""
        front = copy.copy(self)
        front.port, front.url = port, f"http://127.0.0.1:{port}{prefix}"
        return front

    def kill(self):
        self.process.kill()
        self.process.wait()

    def http(self, path, body=None, **headers):
        """The status, the body (parsed if it is JSON) and the headers."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            response = _DIRECT.open(
                urllib.request.Request(self.url + path, data, headers), timeout=90
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            raw, is_json = (
                response.read(),
                response.headers.get_content_type() == "application/json",
            )
        return response.status, json.loads(raw) if is_json else raw, response.headers

    def new_table(self, key, start=False, **settings):
        settings = {"pace": "instant", "level": "beginner"} | settings
        wanted = {"key": key, "name": "Anna", "settings": settings, "start": start}
        status, answer, _ = self.http("/api/tables", wanted)
        assert status == 201, answer
        return answer["code"]

    def socket_url(self, code):
        return f"ws{self.url.removeprefix('http')}/api/tables/{code}/socket"

    def table(self, *names, start=True, **settings):
        """Clients for Anna, who is the host, and for these others."""
        key = new_key()
        people = [Client(self, self.new_table(key, **settings), key)]
        for name in names:
            people.append(Client(self, people[0].code))
            people[-1].do("sit", name=name)
        if start:
            people[0].do("start", deal=1)
            deal_now(people)
        return people


def new_key():
    return secrets.token_hex(16)


class Client:
    def __init__(self, server, code, key=None, hello=None, **options):
        self.server, self.code, self.key = server, code, key or new_key()
        self.socket = connect(server.socket_url(code), proxy=None, max_queue=None, **options)
        self.socket.__enter__()
        self.heard, self.table, self.scene, self.version, self._ids = [], None, None, -1, count(1)
        self.socket.send(json.dumps({"type": "hello", "key": self.key} | (hello or {})))
        self.first = self.receive()

    def again(self, server=None):
        self.socket.close()
        return Client(server or self.server, self.code, self.key)

    def receive(self, timeout=30):
        message = json.loads(self.socket.recv(timeout))
        self.heard.append(message)
        if message["type"] == "state":
            self.table, self.scene = message["table"] or self.table, message["scene"]
            self.version = message["version"]
        return message

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.receive(max(deadline - time.monotonic(), 0.001))
        return self

    def ask(self, kind, **fields):
        """The refusal's code, or ``None`` if it was done."""
        number = next(self._ids)
        self.socket.send(json.dumps({"type": kind, "id": number, **fields}))
        while (message := self.receive()).get("id") != number:
            pass
        return message.get("code")

    def do(self, kind, **fields):
        refusal = self.ask(kind, **fields)
        assert refusal is None, refusal
        return self

    @property
    def my_turn(self):
        scene = self.scene
        return bool(scene and not scene["result"] and scene["turn"] == self.table["seat"])

    @property
    def place(self):
        deal = self.table["deal"]
        undone = {"undos": deal["undos"]} if deal["undos"] else {}  # Else as released clients do.
        return {"deal": deal["number"], "step": self.scene["step"], **undone}

    def move(self, move=None):
        time.sleep(0.025)  # Within the server's limit on messages.
        return self.ask("move", **self.place, move=move or self.scene["legal"][0])


def deal_now(people):
    """Cut at once, where a person has the cut."""
    for person in people:
        deal = person.do("ping").table["deal"]
        if deal["cutter"] == person.table["seat"]:
            person.ask("cut", deal=deal["number"], cards=5)
    for person in people:
        person.until(lambda person=person: person.scene)


def mover(people):
    """Whoever's turn comes next, or ``None`` if the deal ends first. All are then up to date."""
    first, newest = people[0].do("ping"), max(person.version for person in people)
    first.until(lambda: first.version >= newest)  # The others may be on another process.
    seats = {person.table["seat"]: person for person in people}
    first.until(lambda: first.scene["result"] or first.scene["turn"] in seats)
    for person in people:
        person.until(lambda person=person: person.version >= first.version)
    return None if first.scene["result"] else seats[first.scene["turn"]]


def play(people, until=lambda: False):
    while (person := mover(people)) and not until():
        assert person.move() is None
