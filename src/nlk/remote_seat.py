"""A client of the server, which seats a bot at a live table. ``nlk connect`` runs it."""

import json
import random
import re
import time
from collections.abc import Callable
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from nlk.addresses import is_loopback
from nlk.bots import Bot, BotFailure, Limits, built_in_bot
from nlk.bots.failure import FailureLog
from nlk.record import view_from_json
from nlk.rules import NlkError
from nlk.rules.errors import quote

# Keeps a program that answers at once within the server's limit on messages.
_BETWEEN_MOVES = 0.03
# A chat app may have added a query, or punctuation on either side.
_LINK = re.compile(r"http(s?)://([^/\s]+)(\S*?)/t/(\w+)[^#\s]*#seat=([\w-]{22,64})(?![\w-])", re.A)


class RemoteSeat:
    """Plays the seat of a program's ``link``. ``say`` is told what happens to the connection."""

    def __init__(self, link: str, bot: Bot, limits: Limits, say: Callable[[str], None]) -> None:
        parts = _LINK.search(link)
        if not parts:
            raise NlkError("that is not a program's link. The host makes one with Invite a program")
        secure, host, prefix, code, self._key = parts.groups()
        self._url = f"ws{secure}://{host}{prefix}/api/tables/{code}/socket"
        self._direct = is_loopback(host)
        self._bot, self._limits, self._say = bot, limits, say
        self._failures = 0
        self._tracebacks = FailureLog("The bot", say)

    def run(self) -> str:
        """Plays until the server sends it away, and returns the reason."""
        while True:
            try:
                with connect(
                    self._url,
                    proxy=None if self._direct else True,
                    ping_interval=5,
                    ping_timeout=10,
                ) as socket:
                    if reason := self._play(socket):
                        return reason
            except (OSError, WebSocketException) as error:
                if not self._failures:
                    self._say(f"No connection ({quote(str(error), 80)}). Trying again.")
            time.sleep(min(0.25 * 2 ** min(self._failures, 5), 5) * random.uniform(0.5, 1.5))
            self._failures += 1

    def _play(self, socket: ClientConnection) -> str | None:
        def send(kind: str, **fields: object) -> None:
            socket.send(json.dumps({"type": kind, **fields}))

        send("hello", key=self._key)
        table: Any = None
        answered = None
        for text in socket:
            message = json.loads(text)
            if message["type"] == "refused":
                if message["final"]:
                    return quote(message["message"], 200)
                if message["code"] in ("not_saved", "too_fast"):
                    return None  # A new connection shows what has to be sent again.
            if message["type"] != "state":
                continue
            if not table:
                self._failures = 0
                self._say("Connected.")
            table = message["table"] or table
            me = next((one for one in table["members"] if one["id"] == table["you"]), None)
            if not me or not me["program"]:
                return "this link is not a program's seat"
            if me["covered"]:
                send("return")
            elif (asked := message.get("question")) and not table["paused"]:
                place = {"deal": table["deal"]["number"], "step": message["scene"]["step"]}
                if answered != place:
                    send("move", **place, move=self._choose(asked))
                    answered = place
            else:
                answered = None
        return None

    def _choose(self, question: dict[str, Any]) -> str:
        view = view_from_json(question)
        time.sleep(_BETWEEN_MOVES)
        try:
            return str(self._bot.choose(view, self._limits))
        except BotFailure as failure:
            if failure.trace:
                self._tracebacks.tell(failure)
                self._say("Greedy makes this move.")
            else:
                self._say(f"The program {failure}. Greedy makes this move.")
            return str(built_in_bot("greedy").choose(view))
