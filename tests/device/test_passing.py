"""Several people pass one device."""

from tests.device.tabs import Tab


def secrets(state):
    """The seats whose hand or whole stack a state gives away."""
    piles = state["scene"]["piles"] if state["scene"] else []
    return [seat for seat, pile in enumerate(piles) if pile["hand"] or pile["stack"]]


async def to_the_curtain(tab):
    while True:
        await tab.until(lambda: tab.is_active or tab.state["curtain"] is not None)
        if tab.state["curtain"] is not None:
            return tab.state["curtain"]
        await tab.ask("send", tab.here("move", move=tab.scene["legal"][0]))


async def test_a_hand_shows_only_between_its_owners_asking_and_the_next_persons_turn(tab):
    await tab.open("Béla", "さくら", seats=5)
    revealed, checked, curtains = None, 0, 0
    while True:
        await tab.until(
            lambda: tab.is_active or tab.state["curtain"] is not None or tab.scene["result"]
        )
        for state in tab.news[checked:]:
            scene, seat = state["scene"], state["table"]["seat"]
            if not scene or scene["result"]:
                continue
            if scene["phase"] == 1 or seat is None:
                assert secrets(state) == []
                assert scene["phase"] == 1 or scene["legal"] == []
                revealed = None
            else:
                assert secrets(state) == [seat] == [revealed]
        checked = len(tab.news)
        if tab.scene["result"]:
            break
        if (waits_for := tab.state["curtain"]) is not None:
            assert not tab.table["deal"]["seats"][waits_for]["bot"]
            if not await tab.refusal("send", {"type": "reveal", "seat": waits_for}):
                # What came before the answer was still behind the curtain.
                hidden = [one for one in tab.news[checked:] if one["table"]["seat"] is None]
                assert not any(map(secrets, hidden))
                revealed, checked, curtains = waits_for, checked + len(hidden), curtains + 1
        else:
            await tab.ask("send", tab.here("move", move=tab.scene["legal"][0]))
    assert curtains > 1
    # The result speaks of everyone by name, and whoever holds the device may deal again.
    assert (tab.table["seat"], tab.table["host"]) == (None, tab.table["you"])
    await tab.ask("send", {"type": "start", "deal": 2})


async def test_nothing_is_played_or_told_behind_the_curtain_and_a_reload_draws_it(tab):
    code = await tab.open("B", "C", "D", hints=True)
    seat = await to_the_curtain(tab)
    for request in (tab.here("hint"), tab.here("move", move="take"), tab.here("concede")):
        assert await tab.refusal("send", request) == "not_your_turn"
    assert await tab.refusal("send", {"type": "reveal", "seat": (seat + 1) % 4}) == "stale"
    await tab.ask("send", {"type": "reveal", "seat": seat})
    assert secrets(tab.state) == [seat]
    again = Tab(tab.database)
    await again.ask("joinTable", code)
    assert (again.state["curtain"], secrets(again.state)) == (seat, [])
    await tab.ask("send", tab.here("concede"))
    assert tab.scene["result"]["loser"] == seat


async def test_whoever_holds_the_device_may_pause_and_remove_the_first_player(tab):
    await tab.open("B", "C", "D")
    while tab.table["seat"] == 0:
        await tab.move()
    await tab.ask("send", {"type": "remove", "player": tab.table["members"][0]["id"]})
    await tab.ask("send", {"type": "pause", "on": True})
    assert [member["name"] for member in tab.table["members"]] == ["B", "C", "D"]
    assert tab.table["paused"]


async def test_open_hands_need_no_curtain(tab):
    await tab.open("B", open_hands=True)
    await tab.finish()
    assert {state["curtain"] for state in tab.news} == {None}
