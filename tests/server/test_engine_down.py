"""Without its engine a server says so, and never answers with status 500."""

import asyncio
import json

import pytest

from nlk import Record, engine
from nlk.record import position_to_json, to_text
from nlk.server.app import make_app
from nlk.server.http.site import Site
from nlk.server.live import bot_pool
from tests.helpers import ending_for_three
from tests.server.in_process import Socket, running, table_at, until

DEAL = ending_for_three()
VIEW = DEAL.rewind().view
STUDY = {"position": position_to_json(VIEW.position)}


async def http(app, path, body=None):
    """The status and body of one request to the application."""
    sent, method = [], "GET" if body is None else "POST"
    scope = {"type": "http", "method": method, "path": path, "scheme": "http", "query_string": b""}
    scope |= {"headers": [(b"host", b"localhost")], "client": ("127.0.0.1", 1)}

    async def receive():
        return {"type": "http.request", "body": json.dumps(body).encode()}

    async def send(event):
        sent.append(event)

    await app(scope, receive, send)
    return sent[0]["status"], b"".join(event.get("body", b"") for event in sent[1:])


@pytest.mark.parametrize("failed_to_start", [True, False])
def test_every_question_for_the_coach_is_refused_clearly(tmp_path, monkeypatch, failed_to_start):
    async def test():
        async with running(tmp_path) as services:
            monkeypatch.setattr(engine, "is_down", lambda: failed_to_start)
            monkeypatch.setattr(engine, "ready_backend", lambda: 1 / 0)
            app = make_app(services, Site())
            await services.storage.keep_record("kept", to_text(Record.of(DEAL)))
            for path, body in (
                ("/api/study", STUDY | {"advise": True}),
                ("/api/deals/kept/explore", {"step": 0, "options": True}),
            ):
                status, answer = await http(app, path, body)
                assert (status, json.loads(answer)["code"]) == (503, "engine_down")
            assert (await http(app, "/api/study", STUDY))[0] == 200

            anna = await Socket.join(services, await table_at(services, VIEW))
            anna.say("hint", id=1, deal=1, step=0)
            anna.say("hint", id=2, deal=1, step=0, move="7c")
            await until(lambda: len(anna.answers) == 2)
            assert {answer["code"] for answer in anna.answers.values()} == {"engine_down"}
            assert not anna.closed_with

    asyncio.run(test())


def test_readiness_and_the_bots_follow_the_engine_down_and_up_again(tmp_path, monkeypatch):
    async def test():
        async with running(tmp_path) as services:
            app = make_app(services, Site())
            with monkeypatch.context() as broken:
                broken.setattr(engine, "is_down", lambda: True)
                assert await http(app, "/readyz") == (503, b"the engine is down")
                assert (await services.bots.choose("expert", VIEW)).shortfall == "replaced"
            assert await http(app, "/readyz") == (200, b"ready")
            assert (await services.bots.choose("skilled", VIEW)).shortfall is None

    asyncio.run(test())


@pytest.mark.parametrize(("is_compiled", "shortfall"), [(True, None), (False, "replaced")])
def test_a_bot_waits_for_the_engine_to_load_but_not_to_compile(
    tmp_path, monkeypatch, is_compiled, shortfall
):
    async def test():
        async with running(tmp_path) as services:
            monkeypatch.setattr(bot_pool, "_LOADING_SECONDS", 1000)
            monkeypatch.setattr(engine, "is_compiled", lambda: is_compiled)
            monkeypatch.setattr(engine, "is_ready", iter([False, True]).__next__)
            assert (await services.bots.choose("skilled", VIEW)).shortfall == shortfall

    asyncio.run(test())
