"""A group on a real server: the door, claims, recovery, and the routes of its results and keys."""

from contextlib import closing
from http.cookies import SimpleCookie

from nlk.server.storage import recovery
from nlk.server.storage.opening import open_database
from nlk.table import results
from nlk.table.codes import hash_key
from tests.cli.test_commands import nlk
from tests.server.harness import Client, deal_now, new_key


def ask(person, route, **fields):
    return person.server.http(f"/api/tables/{person.code}/{route}", {"key": person.key} | fields)[1]


def agree(host):
    [request] = host.until(lambda: host.table["requests"]).table["requests"]
    host.do("answer", request=request["id"], agree=True)


def is_sent_away(person):
    last = person.until(lambda: person.heard[-1].get("final")).heard[-1]
    return last["code"] == person.again().first["code"] == "replaced"


def claim_at_a_locked_table(anna, bela, server):
    """Béla's new browser comes to this server in mid-deal, and ends up with his hand."""
    anna.do("lock", on=True)
    new = Client(server, anna.code, hello={"waits": True})
    assert (new.ask("react", reaction="wow"), new.ask("claim", name="bela")) == ("locked", None)
    anna.do("react", reaction="hmm")
    assert {message["type"] for message in new.do("ping").heard} == {"door", "refused", "ack"}
    agree(anna)
    assert new.until(lambda: new.table).table["you"] == bela.table["you"]
    assert new.scene["piles"][1]["stack"] is not None
    assert is_sent_away(bela)
    anna.until(lambda: anna.table["members"][1]["online"] and not anna.table["watchers"])
    return new


def test_a_reclaimed_seat_brings_its_deals_and_has_one_row(server):
    anna, bela = people = server.table("Béla", pace="slow")
    bela.do("concede", deal=1)
    anna.do("end_evening", evening=1).do("start", deal=2)
    deal_now(people)
    new = claim_at_a_locked_table(anna, bela, server)
    assert ask(new, "mine")["playing"]
    new.do("concede", deal=2).do("sit", name="=Béla")

    mine, season = ask(new, "mine"), ask(anna, "results")
    assert [(deal["number"], deal["seat"]) for deal in mine["deals"]] == [(1, 1), (2, 1)]
    assert ask(new, "mine", after=1)["deals"] == mine["deals"][1:]
    assert [season["standings"][-1][key] for key in ("name", "evenings", "share")] == [
        "=Béla",
        2,
        4,
    ]
    assert [evening["ending"] for evening in season["evenings"]] == [None, "host"]
    [deal] = ask(anna, "evenings/1")["deals"]
    assert (deal["replay"], deal["loser"]) == (mine["deals"][0]["replay"], "=Béla")
    assert ask(anna, "results.csv").count('"\'=Béla"'.encode()) == 3

    assert (ask(bela, "mine")["deals"], ask(bela, "results")["code"]) == ([], "replaced")
    for route in ("results", "results.csv", "evenings/1"):
        assert ask(anna, route, key=new_key())["code"] == "locked"


def test_watchers_and_screens_outlast_a_lock_and_latecomers_wait_for_its_end(server):
    [anna] = server.table(start=False)
    watcher, as_screen = Client(server, anna.code), {"screen": True}
    assert Client(server, anna.code, anna.key, as_screen).table["you"] is None
    anna.do("lock", on=True)
    assert watcher.again().table["locked"]
    assert Client(server, anna.code, anna.key, as_screen).table["screens"] >= 1
    late = Client(server, anna.code, hello={"waits": True})
    assert late.first == {"type": "door", "name": "", "request": None}
    anna.do("lock", on=False)
    late.until(lambda: late.table).do("sit", name="Béla")


def test_moving_to_a_new_key_signs_the_old_device_out(server):
    [anna], key = server.table(start=False), new_key()
    assert [ask(anna, "key", new_key=key) for _ in range(2)] == [{"code": anna.code}] * 2
    assert is_sent_away(anna)
    assert ask(anna, "key", new_key=new_key())["code"] == "replaced"
    assert Client(server, anna.code, key).table["you"] == anna.table["host"]


def recover_the_host(anna, server, *place):
    anna.do("lock", on=True)
    printed = nlk("data", "recover", f"https://new.example/cards/t/{anna.code}).", *place).stdout
    link, key = printed.strip().split("#seat=")
    assert link == f"https://new.example/cards/t/{anna.code}"
    assert ask(anna, "mine", key=key)["you"]["name"] == "Anna"
    anna.do("lock", on=True)  # Her key works until the link is opened.
    back = Client(server, anna.code, key)
    assert back.table["you"] == back.table["host"] == anna.table["you"]
    assert is_sent_away(anna)
    return back


def test_a_recovery_link_made_while_the_server_runs_works_once(server):
    [anna] = server.table(start=False)
    back = recover_the_host(anna, server, "--data", server.data)
    ask(back, "key", new_key=new_key())
    assert is_sent_away(back)
    assert ask(back, "mine")["you"] is None


def test_a_recovery_link_is_void_after_a_newer_one_or_a_day(place, monkeypatch):
    with closing(open_database(place)) as database:
        database.migrate()
        keys = [hash_key(recovery.issue(database, "BCDFGH", "Anna")) for _ in range(2)]
        assert [recovery.vouched_for(database, "BCDFGH", key) for key in keys] == [None, "Anna"]
        tomorrow = results.now() + 86400
        monkeypatch.setattr(results, "now", lambda: tomorrow)
        assert recovery.vouched_for(database, "BCDFGH", keys[1]) is None


def test_keys_come_back_from_cookies_that_scripts_cannot_touch(server):
    jar = SimpleCookie()

    def keys(change, **headers):
        sent = "; ".join(f"{name}={one.value}" for name, one in jar.items() if one.value)
        _, answer, got = server.http("/api/keys", change, Cookie=f"nlk-X=1; {sent}", **headers)
        for line in got.get_all("Set-Cookie", []):
            jar.load(line)
        return answer

    kept = [{"code": f"BCDF{a}{b}", "key": new_key()} for a in "GHJK" for b in "23456789"]
    for entry in kept:
        keys({"keep": entry})
    assert keys({})["keys"] == kept[:1:-1]
    cookie = jar["nlk-BCDFK9"]
    flags = [cookie[name] for name in ("httponly", "samesite", "secure", "path", "max-age")]
    assert flags == [True, "strict", "", "/api/keys", str(400 * 86400)]
    assert b"other sites" in keys({"forget": "BCDFK8"}, Origin="https://elsewhere.example")
    keys({"forget": "bcdfk9"})
    assert keys({})["keys"][0] == kept[-2]
