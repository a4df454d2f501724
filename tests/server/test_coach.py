import json

from nlk import Deal, Record
from nlk.record import position_to_json, to_text
from nlk.record.record import MAX_BYTES
from tests.helpers import FIXTURES, after, fresh_deal, played_out, shedding, wait_until
from tests.server.harness import Client, Server, mover, new_key

ENDING = shedding("7c Ad|8c||").position
BLUNDER = to_text(Record.of(after(Deal.from_position(ENDING), "7c 8c"))).encode()


def review_of(server, replay):
    def ready():
        status, answer, _ = server.http(f"/api/deals/{replay}/review", {})
        assert status in (200, 202), answer
        return status == 200 and answer

    return wait_until(ready, seconds=180, every=0.2)


def test_an_upload_is_reviewed_once_and_the_review_outlives_the_server(tmp_path):
    with Server(tmp_path) as server:
        replay = server.http("/api/deals", BLUNDER)[1]["replay"]
        assert server.http(f"/api/deals/{replay}/review", {})[:2] == (202, {"ahead": 0, "done": 0})
        found = review_of(server, replay)
        assert found["choices"][0]["better"] == "Ad"
        server.kill()
        server.start()
        assert server.http("/api/deals", BLUNDER.decode().encode("utf-16"))[1]["replay"] == replay
        assert server.http(f"/api/deals/{replay}/review", {})[:2] == (200, found)


def test_the_askers_own_verdict_comes_before_the_whole_review(server):
    deal = played_out(fresh_deal(), stop=75)
    replay = server.http("/api/deals", to_text(Record.of(deal)).encode())[1]["replay"]

    def ask(seat):
        return server.http(f"/api/deals/{replay}/review?seat={seat}", {})[:2]

    partial = wait_until(lambda: ask(3)[1].get("partial"), seconds=180, every=0.1)
    status, queued = ask("nobody")
    assert (status, set(queued)) == (202, {"ahead", "done", "partial"})
    assert [player is not None for player in partial["players"]] == [False, False, False, True]
    whole = review_of(server, replay)
    assert partial["choices"] == [choice for choice in whole["choices"] if choice["seat"] == 3]


def test_a_bad_upload_gets_its_line_and_a_match_says_how_many_deals(server):
    assert "line " in server.http("/api/deals", BLUNDER.replace(b"Ad", b"Zz"))[1]["message"]
    assert server.http("/api/deals", b" " * (MAX_BYTES + 1))[0] == 413
    assert (
        server.http("/api/deals?deal=2", (FIXTURES / "record-v1.nlk").read_bytes())[1]["deals"] > 1
    )


def test_play_goes_on_from_any_position(server):
    replay = server.http("/api/deals", (FIXTURES / "record-v1.nlk").read_bytes())[1]["replay"]
    scenes = server.http(f"/api/deals/{replay}")[1]["scenes"]
    for step in (20, len(scenes) - 12):
        key, seat = new_key(), scenes[step]["turn"]
        wanted = {"key": key, "name": "Anna", "settings": {"pace": "instant", "level": "beginner"}}
        start = {"replay": replay, "step": step, "seat": seat}
        anna = Client(
            server, server.http("/api/tables", wanted | {"play_on": start})[1]["code"], key
        )
        assert (anna.table["seat"], anna.scene["legal"]) == (seat, scenes[step]["legal"])
        anna.do("cover", player=anna.table["you"]).until(lambda anna=anna: anna.scene["result"])
        assert server.http(f"/api/deals/{anna.table['deal']['replay']}")[1]["seal"] is None


def test_among_people_hints_need_the_hosts_leave_and_everyone_sees_it(server):
    anna, bela = people = server.table("Béla")
    asker = mover(people)
    assert asker.ask("hint", **asker.place) == "no_hints"
    anna.do("configure", settings=anna.table["settings"] | {"hints": True})
    assert bela.do("ping").table["hints"]
    wait_until(lambda: asker.ask("hint", **asker.place) is None, seconds=180, every=0.6)
    assert asker.heard[-1]["advice"]["move"] in asker.scene["legal"]
    other = bela if asker is anna else anna
    assert other.ask("hint", **asker.place) == "not_your_turn"
    assert "advice" not in json.dumps(other.heard)


def test_a_study_rules_on_a_move_and_explains_an_impossible_position(server):
    position = position_to_json(shedding("7c Ad|8c 9c||").position)
    ruling = server.http("/api/study", {"position": position, "moves": ["Ad", "8c"]})[1]
    assert (ruling["code"], ruling["details"]) == ("does_not_beat", {"card": "8♣", "top": "A♦"})
    assert server.http("/api/study", {"position": position | {"turn": 2}})[1]["code"] == "turn_out"
    assert (
        "position.turn"
        in server.http("/api/study", {"position": position | {"turn": "x"}})[1]["message"]
    )
