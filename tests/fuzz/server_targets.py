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
from nlk.server.storage.rows import SHEET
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


def group_requests(table, other, rng):
    kinds = ("claim", "unban", "dismiss", "hand_on")
    return [
        *({"type": kind, "player": other} for kind in kinds),
        *({"type": "answer", "request": one.id, "agree": True} for one in table.sheet.requests),
        {"type": "merge", "player": other, "into": rng.choice(table.people).id},
        {"type": "knock", "name": other},
        {"type": "sit_out", "on": rng.random() < 0.2},
        {"type": "play_to", "losses": rng.randrange(4)},
        {"type": "new_season", "season": table.sheet.season + 1},
    ]


def check_people(table):
    """Nobody is there twice, no key opens two seats, and every row is somebody's."""
    ids = [one for person in table.people for one in person.ids]
    keys = [key for person in table.people for key in (person.key, *person.old_keys)]
    assert (len(set(ids)), len(set(keys))) == (len(ids), len(keys))
    assert not table.sheet.members or table.member(table.sheet.host)
    rows = table.sheet.evening.rows if table.sheet.evening else ()
    assert all(row.is_bot or table.person(row.player).id == row.player for row in rows)


def fuzz_messages(times, rng):
    """Anyone sends anything. It is refused in words, or the table can still be stored and shown."""
    table, outcomes = seated("A", "B", "C", "D"), Counter()
    for _ in range(times):
        keys = [member.key for member in table.sheet.members] * 3 + [f"key {rng.randrange(40)}"]
        deal, step = table.deal_number, table.step
        other = rng.choice(table.people).id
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
        requests += group_requests(table, other, rng)
        here = {"deal": deal, "step": step, "undos": table.undos}
        requests += [{"type": kind, **here} for kind in ("undo", "skip", "play_out")]
        request = rng.choice(requests)
        text = json.dumps(mutated(request, rng) if rng.random() < 0.4 else request)
        try:
            table = apply_command(table, rng.choice(keys), read(INCOMING, text), overdue=True)
        except NlkError as error:
            outcomes["refused"] += bool(str(error))
            continue
        outcomes["done"] += 1
        assert SHEET.validate_json(SHEET.dump_json(table.sheet, by_alias=True)) == table.sheet
        to_json(state_for(table, other, Timing(0, 1)))
        check_people(table)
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
        "/api/keys": [{"keep": {"code": "BCDFGH", "key": new_key()}, "forget": "BCDFGH"}],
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
