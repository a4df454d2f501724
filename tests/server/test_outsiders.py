"""Programs at a table, the published API, and shutting down."""

import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from nlk.server import limits
from nlk.table.refusals import Refused
from tests.cli.test_commands import nlk
from tests.helpers import wait_until
from tests.server.harness import Server, new_key, play
from tests.server.test_playing import with_room

EXAMPLE = Path(__file__).parents[2] / "examples" / "thrifty_bot.py"


def test_an_invited_program_plays_through_a_restart_until_it_is_removed(tmp_path):
    with Server(tmp_path) as server:
        [anna], key = server.table(start=False), new_key()
        anna.do("lock", on=True).do("invite", key=key, name="Thrifty")
        link = f"{server.url}/t/{anna.code}#seat={key}"
        command = [sys.executable, "-m", "nlk", "connect", link, "--", sys.executable, EXAMPLE]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as program:
            try:
                anna.do("start", deal=1).until(lambda: anna.scene)
                play([anna], until=lambda: anna.scene["step"] > 20)
                server.kill()
                server.start()
                anna = anna.again().do("cover", player=anna.table["you"])
                seat = anna.until(lambda: anna.scene["result"]).table["deal"]["seats"][1]
                assert (seat["program"], seat["covered"]) == (True, False)
                assert not [state for state in anna.heard if "question" in state]
                anna.do("remove", player=seat["id"])
                output = program.communicate(timeout=30)[0]
            finally:
                program.kill()
    assert (output.count("Connected."), "Greedy" in output, "removed you" in output) == (
        2,
        False,
        True,
    )


def test_connect_says_what_is_wrong_with_its_arguments():
    assert (
        "not a program's link"
        in nlk("connect", "http://127.0.0.1/t/BCDFGH", "--", sys.executable).output
    )
    assert "not a program that can be run" in nlk("connect", "x", "--", "no-such-program").output


def test_the_published_schemas_are_valid_and_true(server):
    [anna] = server.table()
    play([anna], until=lambda: anna.scene["phase"] == 2)
    anna.do("react", reaction="hmm").do("concede", deal=1).ask("start", deal=9)
    messages = Draft202012Validator(server.http("/api/messages.json")[1])
    assert {message["type"] for message in anna.heard} == {"state", "ack", "refused", "reaction"}
    assert all(map(messages.is_valid, anna.heard))
    assert not messages.is_valid({"type": "move", "move": "take"})

    validate(api := server.http("/api/openapi.json")[1])
    described = api["paths"]["/api/deals/{replay}"]["get"]["responses"]["200"]["content"]
    schema = described["application/json"]["schema"] | {"components": api["components"]}
    Draft202012Validator(schema).validate(
        server.http(f"/api/deals/{anna.table['deal']['replay']}")[1]
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM.")
def test_a_shutdown_turns_new_tables_away_while_live_ones_play_on(tmp_path):
    with Server(tmp_path, "--drain", 3) as server:
        [anna] = server.table(start=False)
        server.process.terminate()
        wait_until(lambda: server.http("/readyz")[:2] == (503, b"draining"))
        assert (
            server.http("/api/tables", {"key": new_key(), "name": "B"})[1]["code"] == "server_full"
        )
        anna.do("start", deal=1)
        server.process.wait(30)
        server.start()
        assert anna.again().table["deal"]["number"] == 1


def test_under_load_new_tables_are_refused(tmp_path):
    async def test(services, room):
        services.process.lag = 2 * limits.MAX_LAG
        with pytest.raises(Refused, match="full"):
            services.rooms.require_space()
        assert await services.rooms.find(room.table.code) is room

    with_room(tmp_path, test)


def test_limits_count_each_true_address_and_spare_a_big_family(server):
    def create(address):
        return server.http(
            "/api/tables", {"key": new_key(), "name": "A"}, **{"X-Forwarded-For": address}
        )[0]

    assert [create("192.0.2.1") for _ in range(45)][39::5] == [201, 429]
    assert create("192.0.2.2") == 201
