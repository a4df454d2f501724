"""Programs that were written against the released routes and messages keep working."""

import json

import pytest

from tests.helpers import FIXTURES

RELEASED = json.loads((FIXTURES / "api-v1.json").read_bytes())


def facts(schema, path=""):
    """Every leaf of a schema with the way to it, whatever the order of its lists."""
    if isinstance(schema, dict):
        return {fact for key, part in schema.items() for fact in facts(part, f"{path}/{key}")}
    if isinstance(schema, list):
        return {fact for part in schema for fact in facts(part, path)}
    return {f"{path} = {schema}"}


@pytest.mark.parametrize("route", RELEASED)
def test_all_that_the_released_schema_says_still_holds(server, route):
    assert facts(RELEASED[route]) - facts(server.http(route)[1]) == set()


def test_no_released_message_needs_a_new_field(server):
    then = RELEASED["/api/messages.json"]["$defs"]
    now = server.http("/api/messages.json")[1]["$defs"]
    sent = [option["$ref"].rpartition("/")[2] for option in then["Incoming"]["oneOf"]]
    assert len(sent) == 19
    for name in (*sent, "Settings"):
        assert set(now[name].get("required", ())) == set(then[name].get("required", ())), name
