from nlk import Record
from nlk.record import to_text
from nlk.review.exploring import DealQuestion, explore
from tests.helpers import ending_for_three

DEAL = ending_for_three()


async def test_a_kept_deal_is_explored_as_on_a_server(tab):
    name = (await tab.ask("uploadRecord", list(to_text(Record.of(DEAL)).encode()), 1))["replay"]
    move = str(DEAL.rewind(0).legal_moves()[0])
    found = await tab.ask("explore", name, {"step": 0, "moves": [move], "options": True})
    assert found == explore(DEAL, DealQuestion(0, (move,), options=True))
    assert await tab.refusal("explore", name, {"step": 9999}) == "bad_input"
