"""Several processes on one PostgreSQL database."""

import re

import pytest

from tests.helpers import wait_until
from tests.server.harness import Client, Server, deal_now, play
from tests.server.test_groups import claim_at_a_locked_table, recover_the_host

pytestmark = pytest.mark.postgres


def moves_made_by(server):
    return float(re.search(rb"^nlk_moves_total (\S+)", server.http("/metrics")[1], re.M)[1])


@pytest.fixture
def pair(cluster, tmp_path):
    url = cluster.new_database()
    with Server(tmp_path, database=url) as one, Server(tmp_path, database=url) as two:
        one.database = url
        yield one, two


def test_players_on_two_processes_share_a_table_whose_bots_one_of_them_runs(pair):
    one, two = pair
    [anna] = one.table(start=False)
    people = [anna, Client(two, anna.code).do("sit", name="Béla")]
    anna.do("start", deal=1)
    people[1].until(lambda: people[1].table["deal"])
    deal_now(people)
    play(people, until=lambda: anna.scene["step"] > 30)
    belas = {
        step["step"] for state in anna.heard for step in state.get("steps", []) if step["seat"] == 1
    }
    assert 0 < moves_made_by(two) <= len(belas)
    anna.do("react", reaction="wow")
    people[1].until(lambda: people[1].heard[-1]["type"] == "reaction")
    anna.socket.send('{"type": "delete"}')
    people[1].until(lambda: people[1].heard[-1].get("code") == "deleted")


def test_an_old_key_stops_working_in_the_other_process_too(pair):
    one, two = pair
    anna, bela = one.table("Béla", pace="slow")
    claim_at_a_locked_table(anna, bela, two)
    recover_the_host(anna, two, "--database", one.database)


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_another_process_takes_over_the_bots(pair, stop):
    one, two = pair
    [anna] = one.table(pace="fast", seats=9)
    watcher = Client(two, anna.code)
    anna.do("cover", player=anna.table["you"])
    watcher.until(lambda: watcher.scene["step"] > 2)
    assert moves_made_by(two) == 0
    getattr(one.process, stop)()
    wait_until(lambda: moves_made_by(two) > 2, every=0.2)
    assert not watcher.do("ping").table["members"][0]["online"]


def test_readiness_follows_the_database(pair, cluster):
    one, _ = pair
    [anna] = one.table(start=False)
    cluster.crash()
    try:
        wait_until(lambda: one.http("/readyz")[0] == 503, every=0.2)
        anna.until(lambda: anna.heard[-1].get("code") == "not_saved")  # Although she sent nothing.
        assert (one.http("/healthz")[0], anna.ask("start", deal=1)) == (200, "not_saved")
    finally:
        cluster.start()
    wait_until(lambda: one.http("/readyz")[0] == 200, every=0.2)
    anna.do("start", deal=1)
    assert anna.code not in one.output
