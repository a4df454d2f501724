"""A bot is as strong as its level says, or else everyone can find out that it was not."""

import asyncio
import json
import re
from dataclasses import replace

import pytest
from prometheus_client import REGISTRY

from nlk import Record, engine, make_bot
from nlk.record import RecordError, parse_record, to_json, to_text
from nlk.record.link import from_link, to_link
from nlk.server import limits
from nlk.server.http.health_routes import HealthRoutes
from nlk.server.live import bot_pool
from nlk.server.live.bot_pool import HURRIED_NODES
from nlk.table import schedule, solo
from nlk.table.refusals import Refused
from tests.helpers import ending_for_three, fresh_deal, played_out, shedding
from tests.server.in_process import Socket, running, table_at, until
from tests.table.tables import after, at

OPEN = shedding("7c Ac 8d Kh|8c Kc 9d 7h|9c Qc Ad 8h|")
DECIDED = shedding("Ah Kh|Qh Jh|7c 8c 9c Tc 7d 8d 9d Td 7s 8s 9s Ts|")


@pytest.fixture
def budgets(monkeypatch):
    """The nodes that each of the bots' searches is given."""
    given, choose_move = [], engine.choose_move

    def noting(view, nodes, *more):
        given.append(nodes)
        return choose_move(view, nodes, *more)

    monkeypatch.setattr(engine, "choose_move", noting)
    return given


def count(strength):
    return REGISTRY.get_sample_value("nlk_bot_moves_total", {"strength": strength})


async def readiness(services):
    routes = HealthRoutes(services.process, services.rooms, services.bots, services.reviews, None)
    response = await routes.readiness(None)
    return response.status_code, response.body.decode()


def test_a_queue_costs_a_bot_none_of_its_search(tmp_path, monkeypatch, budgets):
    monkeypatch.setattr(limits, "BOT_PATIENCE", 1000)

    async def test():
        async with running(tmp_path) as services:
            before, ending = count("full"), shedding("7c Ad|8c||")
            chosen = await asyncio.gather(
                *(services.bots.choose("expert", ending) for _ in range(150))
            )
            assert set(chosen) == {(ending.legal_moves()[1], None)}
            assert (budgets, count("full") - before) == ([3000] * 150, 150)

    asyncio.run(test())


def test_after_too_long_a_wait_only_a_search_that_is_cut_counts_as_weakened(
    tmp_path, monkeypatch, budgets, caplog
):
    monkeypatch.setattr(limits, "BOT_PATIENCE", -1)
    asked = [("expert", OPEN)] * 3 + [("expert", DECIDED), ("skilled", OPEN), ("beginner", OPEN)]

    async def test():
        async with running(tmp_path) as services:
            return [(await services.bots.choose(*one)).shortfall for one in asked]

    before = count("weakened")
    assert asyncio.run(test()) == ["weakened"] * 3 + [None] * 3
    assert (max(budgets), count("weakened") - before) == (HURRIED_NODES, 3)
    assert re.findall(r"Bots' moves weakened: (\d+)", caplog.text) == ["1", "2"]


def test_new_tables_are_refused_while_bots_queue_and_before_any_is_weakened(tmp_path, monkeypatch):
    assert limits.MAX_BOT_WAIT < limits.BOT_PATIENCE / 2
    monkeypatch.setattr(limits, "MAX_BOT_WAIT", 0)
    monkeypatch.setattr(bot_pool, "_RECENT_SECONDS", 1000)

    async def test():
        async with running(tmp_path) as services:
            assert await readiness(services) == (200, "ready")
            await services.bots.choose("expert", DECIDED)
            assert await readiness(services) == (503, "full: bots are queueing to think")
            with pytest.raises(Refused, match="full"):
                services.rooms.require_space()
            monkeypatch.setattr(bot_pool, "_RECENT_SECONDS", -1)
            assert await readiness(services) == (200, "ready")
            services.rooms.require_space()

    asyncio.run(test())


def test_when_the_engine_fails_the_deal_goes_on_and_its_record_says_so(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(engine, "choose_move", lambda *_: 1 / 0)

    async def test():
        async with running(tmp_path) as services:
            code = await table_at(services, OPEN, seat=3, level="expert", pace="instant")
            await Socket.join(services, code)
            room = await services.rooms.find(code)
            await until(lambda: room.table.is_over)
            return parse_record(await services.storage.record(room.table.round.replay))

    before, record = count("replaced"), asyncio.run(test())
    deal = record.match.deals[0]
    steps = range(len(deal.view.steps))
    choices = tuple(step for step in steps if len(deal.rewind(step).legal_moves()) > 1)
    assert deal.view.steps == ending_for_three().view.steps
    assert (record.replaced_moves, count("replaced") - before) == ({0: choices}, len(choices))
    assert "ZeroDivisionError" in caplog.text


def test_an_undo_takes_the_marks_of_its_moves_back():
    table = after(at(OPEN, "A"), "7c")
    for shortfall in ("weakened", "replaced"):
        table = schedule.play_bot_move(table, make_bot("greedy").choose(table.deal.view), shortfall)
    assert (table.round.weakened_steps, table.round.replaced_steps) == ((1,), (2,))
    undone = solo.undo(table).round
    assert (undone.weakened_steps, undone.replaced_steps) == ((), ())


MARKED = replace(
    Record.of(played_out(fresh_deal(), stop=40).concede(1)),
    bot_moves={0: (3, 4)},
    weakened_moves={0: (0, 3, 39)},
    replaced_moves={0: (4, 7)},
)


def test_the_marks_survive_both_formats_and_a_link():
    text = to_text(MARKED)
    assert text.startswith("NLK record 2")
    assert "Weakened moves: 1 4 40\nReplaced moves: 5 8\n" in text
    assert json.loads(to_json(MARKED))["deals"][0]["replaced_moves"] == [5, 8]
    assert parse_record(text) == parse_record(to_json(MARKED)) == MARKED.one_deal(0) == MARKED
    assert from_link(to_link(MARKED)) == MARKED
    with pytest.raises(RecordError, match=r"line .* 41"):
        parse_record(text.replace("1 4 40", "1 4 41"))
