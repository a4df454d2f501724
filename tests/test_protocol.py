import io
import json
import subprocess
import sys

import pytest

from nlk.protocol import MAX_LINE, Engine
from tests.helpers import VECTORS

ONE = {
    "players": 4,
    "phase": 1,
    "turn": 0,
    "stacks": [["7h"], ["Ks", "Ad"], ["9c"], ["Qd"]],
    "drawn": None,
    "must_draw": False,
}
TWO = {
    "players": 4,
    "phase": 2,
    "turn": 2,
    "trump": "h",
    "hands": [["7h", "Ac"], ["Kd"], ["9c", "Jc"], ["Qs"]],
    "table": ["8c"],
    "trick_size": 4,
    "played": 1,
}
OVER = TWO | {"hands": [[], [], ["9c"], []]}
WHOLE_DECK = [[rank + suit for rank in "789TJQKA"] for suit in "cdhs"]


def ask(engine=None, **request):
    return (engine or Engine("greedy")).answer(json.dumps(request).encode())


def comparable(position):
    rules = {"trick": "table", "take": "bottom"} | position.get("rules", {})
    return position | {"rules": rules, "hands": [set(h) for h in position.get("hands", [])]}


def test_all_vectors_are_here():
    assert len(VECTORS) == 39


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_vector(vector):
    reply, expect = (
        ask(op="legal", position=vector["position"], moves=vector["moves"]),
        vector["expect"],
    )
    assert sorted(reply["legal"]) == sorted(expect["legal"])
    assert reply["result"] == expect["result"]
    if "position" in expect:
        assert comparable(reply["position"]) == comparable(expect["position"])


def test_move_and_a_finished_position():
    assert ask(op="move", position=TWO, ms=5.5, nodes=10) == {"move": "9c"}
    assert ask(op="move", position=ONE, moves=["give:1"]) == {"move": "draw"}
    assert ask(op="legal", position=OVER)["result"] == {"loser": 2}


def test_under_a_node_limit_a_seeded_bot_repeats_within_one_run():
    engine = Engine("random", seed=1)
    assert len({ask(engine, op="move", position=TWO, nodes=9)["move"] for _ in range(20)}) == 1
    assert len({ask(engine, op="move", position=TWO)["move"] for _ in range(40)}) == 3


@pytest.mark.parametrize(
    ("position", "error"),
    [
        ([], "position: must be an object"),
        (ONE | {"players": 3}, "position.players: NLK is for 4 to 9"),
        (ONE | {"players": 5}, "position.stacks: lists 4 seats"),
        (ONE | {"players": 4.0}, "position.players: must be a whole number"),
        (ONE | {"turn": True}, "position.turn: must be a whole number"),
        (ONE | {"turn": -1}, "seat -1, which does not exist"),
        (ONE | {"phase": 3}, "position.phase: must be 1 or 2"),
        (ONE | {"rules": {"trump": "h"}}, "unknown house rule 'trump'"),
        (ONE | {"rules": {"take": "top"}}, "position.rules.take: the house rule take is"),
        (ONE | {"rules": None}, "position.rules: must be an object"),
        (ONE | {"drawn": "7h"}, "7h appears twice"),
        (ONE | {"drawn": "2h"}, "2h is not in the deck"),
        (ONE | {"drawn": "10h"}, "position.drawn: '10h' is not a card"),
        (ONE | {"drawn": "8h", "must_draw": True}, "must_draw cannot be true"),
        (ONE | {"must_draw": 0}, "must be true or false"),
        (ONE | {"stacks": WHOLE_DECK}, "a card left to draw"),
        ({k: v for k, v in ONE.items() if k != "drawn"}, "drawn is missing"),
        (TWO | {"trump": "x"}, "position.trump: must be c, d, h or s"),
        (TWO | {"hands": [["7h", "7h"], ["Kd"], ["9c"], ["Qs"]]}, "7h appears twice"),
        (TWO | {"hands": [["7h"], ["Kd"], [], ["Qs"]]}, "seat 2, which is out"),
        (TWO | {"hands": [[], [], [], []]}, "nobody holds cards"),
        (TWO | {"table": ["8c", "7c"], "played": 2}, "7c does not beat 8c"),
        (TWO | {"table": ["7c", "8c", "Tc", "Qc"], "played": 4}, "the trick is full"),
        (TWO | {"rules": {"trick": "played"}, "played": 4}, "the trick is full"),
        (TWO | {"played": 0}, "played must be at least 1"),
        (TWO | {"table": []}, "on an empty table"),
        (TWO | {"trick_size": 3}, "trick_size must be from 4"),
        (TWO | {"trick_size": 5}, "trick_size must be from 4"),
    ],
)
def test_an_impossible_position_is_explained(position, error):
    assert error in ask(op="legal", position=position)["error"]


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({"position": ONE}, "op is missing"),
        ({"op": "go", "position": ONE}, "unknown op 'go'"),
        ({"op": ["legal"], "position": ONE}, "op: must be a string"),
        ({"op": "legal"}, "position is missing"),
        ({"op": "legal", "position": ONE, "moves": "keep"}, "moves: must be a list"),
        ({"op": "legal", "position": ONE, "moves": ["draw"]}, "moves[0]: 'draw' is refused"),
        ({"op": "legal", "position": TWO, "moves": ["9c", "Qs"]}, "Q♠ does not beat 9♣"),
        ({"op": "legal", "position": TWO, "moves": ["9C"]}, "'9C' is not a move"),
        ({"op": "move", "position": OVER}, "the deal is over"),
        ({"op": "move", "position": TWO, "ms": "5"}, "ms: must be a number"),
        ({"op": "move", "position": TWO, "ms": -1}, "ms: must be a number"),
        ({"op": "move", "position": TWO, "nodes": 1.5}, "nodes: must be a whole number"),
    ],
)
def test_a_bad_request_is_explained(asked, error):
    assert error in ask(**asked)["error"]


def test_no_line_ends_the_engine():
    bad = [
        *(
            b"",
            b"  \r",
            b"[]",
            b"null",
            b"{",
            b"\xff\xfe",
            b"\0",
            b'{"op":NaN}',
            b'{"op":"\\ud800"}',
        ),
        *(b"[" * 500_000, b'{"a":' * 100_000, b"9" * 100_000, b"x" * (3 * MAX_LINE + 7)),
    ]
    good = json.dumps({"op": "move", "position": TWO}).encode()
    command = [sys.executable, "-m", "nlk", "engine", "--bot", "greedy"]
    done = subprocess.run(command, input=b"\n".join([*bad, good]), capture_output=True, check=True)
    *errors, last = map(json.loads, done.stdout.splitlines())
    assert [list(reply) for reply in errors] == [["error"]] * len(bad)
    assert not any("internal" in reply["error"] for reply in errors)
    assert (last, done.stderr) == ({"move": "9c"}, b"")


def test_the_longest_line_is_answered_and_one_byte_more_is_not():
    line, replies = json.dumps({"op": "move", "position": TWO}).encode(), io.BytesIO()
    lines = line.ljust(MAX_LINE) + b"\n" + line.ljust(MAX_LINE + 1) + b"\n" + line
    Engine("greedy").serve(io.BytesIO(lines), replies)
    answers = [next(iter(json.loads(reply))) for reply in replies.getvalue().splitlines()]
    assert answers == ["move", "error", "move"]


def test_solve_and_value():
    ending = TWO | {"hands": [["7c", "Ad"], ["8c"], [], []], "turn": 0}
    ending |= {"table": [], "played": 0, "trick_size": 2}
    assert ask(op="solve", position=ending) == {"loser": 1, "best": ["Ad"]}
    assert ask(op="solve", position=ending, moves=["7c", "take"]) == {"loser": 1, "best": ["Ad"]}
    assert ask(op="value", position=ending) == {"loses": [0, 1, 0, 0], "exact": True}
    assert ask(op="value", position=OVER)["loses"] == [0, 0, 1, 0]
    for position in (ONE, ONE | {"must_draw": True}, ONE | {"drawn": "Tc"}, TWO):
        assert sum(ask(op="value", position=position)["loses"]) == pytest.approx(1)
        assert "error" in ask(op="solve", position=position)
    assert ask(op="solve", position=OVER) == {"error": "the deal is over"}
