"""Fuzz a table's messages and the HTTP routes: ``python -m tests.fuzz.server_targets 20000``."""

import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import quote

from pydantic_core import to_json

from nlk import NlkError
from nlk.record import position_to_json
from nlk.server.storage.sql import SHEET
from nlk.server.validation import INCOMING, read
from nlk.table.apply import apply_command
from nlk.table.views import Timing, state_for
from tests.helpers import FIXTURES, fresh_deal, played_out
from tests.server.harness import Server, new_key
from tests.table.tables import seated

ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    9,
    51,
    10**30,
    1.5,
    "",
    "A",
    "take",
    "give:99",
    "7h",
    "\0",
    "\ud800",
]
ODD += [
    "x" * 300,
    "../..",
    "%",
    "１",
    [],
    {},
    [[[[]]]],
    ["7h", "7h"],
    {"seats": 9},
    {"trick": "played"},
]


def mutated(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        value = value.copy()
        at = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.1:
            del value[at]
        else:
            value[at] = mutated(value[at], rng)
        return value
    return rng.choice(ODD)


def fuzz_messages(times, rng):
    """Anyone sends anything. It is refused in words, or the table can still be stored and shown."""
    table, outcomes = seated("A", "B", "C", "D"), Counter()
    for _ in range(times):
        deal, step, other = table.deal_number, table.step, rng.choice("ABCD")
        legal = table.deal.legal_moves() if table.deal else []
        requests = [
            {"type": "move", "deal": deal, "step": step, "move": str(move)} for move in legal * 9
        ]
        requests += [
            {"type": kind, "deal": deal + (kind == "start")}
            for kind in ("start", "concede", "abandon")
        ]
        requests += [{"type": kind, "on": rng.random() < 0.2} for kind in ("pause", "lock")]
        requests += [
            {"type": "cut", "deal": deal, "cards": rng.randrange(52)},
            {"type": "sit", "name": other},
        ]
        requests += [
            {"type": "configure", "settings": {"seats": 5}},
            {"type": "cover", "player": other},
        ]
        requests += [{"type": "return"}, {"type": "leave"}, {"type": "remove", "player": other}]
        here = {"deal": deal, "step": step, "undos": table.undos}
        requests += [{"type": kind, **here} for kind in ("undo", "skip", "play_out")]
        request = rng.choice(requests)
        text = json.dumps(mutated(request, rng) if rng.random() < 0.4 else request)
        try:
            table = apply_command(table, rng.choice("ABCD"), read(INCOMING, text), overdue=True)
        except NlkError as error:
            outcomes["refused"] += bool(str(error))
            continue
        outcomes["done"] += 1
        assert SHEET.validate_json(SHEET.dump_json(table.sheet, by_alias=True)) == table.sheet
        to_json(state_for(table, other, Timing(0, 1)))
        if not table.sheet.members:
            table = seated("A", "B", "C", "D")
    return outcomes


def fuzz_routes(server, times, rng):
    """Every published route gets odd paths and bodies, and none may fail with a 500."""
    record = json.loads((FIXTURES / "record-v1.json").read_bytes())
    replay = server.http("/api/deals", record)[1]["replay"]
    positions = [position_to_json(played_out(fresh_deal(), stop=stop).position) for stop in (3, 90)]
    studies = [{"position": one, "moves": [], "names": list("ABCD")} for one in positions]
    play_on = {"replay": replay, "step": 70, "seat": 1}
    table = {
        "key": new_key(),
        "name": "A",
        "settings": {"seats": 5, "timer": 9},
        "play_on": play_on,
    }
    bodies = {
        "/api/tables": [table],
        "/api/deals": [record],
        "/api/study": studies,
        "/api/study/record": studies,
    }
    routes = [
        (path, *methods) for path, methods in server.http("/api/openapi.json")[1]["paths"].items()
    ]
    routes = [route for route in routes if route[0] in bodies or "{" in route[0]]
    statuses = Counter()
    for number in range(times):
        path, method = rng.choice(routes + [route for route in routes if route[0] in bodies] * 3)
        body = mutated(rng.choice(bodies.get(path, [{}])), rng) if method == "post" else None
        body = (
            None if method == "get" else json.dumps(body).encode()[: rng.choice([None] * 9 + [30])]
        )
        before, brace, rest = path.partition("{")
        word = quote(str(rng.choice(ODD)), errors="replace") if brace else ""
        sender = {"X-Forwarded-For": f"2001:db8::{number:x}"}  # So that no rate limit shields it.
        status = server.http(before + word + rest.partition("}")[2], body, **sender)[0]
        assert status != 500, (path, word, body)
        statuses[status] += 1
    return statuses


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "tables")) as running:
        print(fuzz_routes(running, int(sys.argv[1]), random.Random(2)))
    print(fuzz_messages(10 * int(sys.argv[1]), random.Random(2)))
