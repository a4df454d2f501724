"""A short deal with one clear mistake, for the tests of the review's page."""

from nlk import Deal, Record
from nlk.record import to_text
from tests.helpers import after, shedding, wait_until

NAMES = ("Anna", "Béla", "さくら", "Dóra")
# Anna completes the first trick, and then leads the seven, where the ace would have escaped.
_START = shedding("7c Ad Ks|8c|9s|", table="7s", turn=2)
DEAL = after(Deal.from_position(_START.position), "9s Ks 7c 8c")
RECORD = Record.of(DEAL, NAMES)


def reviewed(server, record=RECORD):
    """The address of the record's deal, once its review is whole and the engine answers."""
    replay = server.http("/api/deals", to_text(record).encode())[1]["replay"]
    asked = {"review": {}, "explore": {"step": 0, "options": True}}
    for route, body in asked.items():
        path = f"/api/deals/{replay}/{route}"
        wait_until(lambda path=path, body=body: server.http(path, body)[0] == 200, 400, 0.3)
    return f"/d/{replay}"
