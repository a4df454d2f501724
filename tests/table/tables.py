"""Short ways to set a table. Everyone's key is their name."""

import json

import pytest

from nlk import make_bot
from nlk.record import position_to_json
from nlk.server.validation import INCOMING
from nlk.table import dealing, seating
from nlk.table.apply import apply_command
from nlk.table.refusals import Refused
from nlk.table.schedule import Clock, next_task
from nlk.table.settings import Settings
from nlk.table.state import Presence, Sheet, Table
from nlk.table.views import Timing, state_for


def do(table, who, kind, overdue=False, proved=False, **fields):
    command = INCOMING.validate_json(json.dumps({"type": kind, **fields}))
    return apply_command(table, who, command, overdue=overdue, proved=proved)


def online(table, *names):
    return seating.attend(table, Presence("here", names, 0), lambda process: True)


def seated(*names, **settings):
    table = Table("BCDFGH", Sheet(Settings(**settings)))
    for name in names:
        table = do(table, name, "sit", name=name)
    return online(table, *names)


def dealt(table):
    return dealing.cut(dealing.new_round(table))


def played(table, until):
    while not table.is_over and not until(table.deal):
        table = dealing.play(table, make_bot("greedy").choose(table.deal.view))
    return table


def names(table):
    return [seat.name for seat in table.sheet.round.seats]


def due(table):
    clock = Clock(grace=20)
    clock.observe(table, 0)
    return next_task(table, clock)


def at(view, *names, **settings):
    """A table in this view's position. Seat 0 is A's, and the next are these others'."""
    table = dealing.new_round(seated("A", *names, seats=view.position.players, **settings))
    return dealing.cut(table.with_round(position=position_to_json(view.position), deck=""), 0)


def after(table, moves):
    for move in moves.split():
        table = dealing.play(table, move)
    return table


def here(table):
    """The fields with which a command answers the table as it is."""
    return {"deal": table.deal_number, "step": table.step, "undos": table.undos}


def lost_by(table, *keys):
    """A deal for each key, which its holder concedes."""
    for key in keys:
        table = dealt(table)
        table = do(table, key, "concede", deal=table.deal_number)
    return table


def agreed(table, host="A"):
    """The host agrees to the latest request."""
    return do(table, host, "answer", request=table.sheet.requests[-1].id, agree=True)


def seen(table, key):
    return state_for(table, key, Timing(0, 20))["table"]


def tonight(table):
    """Each person's deals and losses."""
    rows = seen(table, "watcher")["evening"]["tally"]
    people = {row["name"]: (row["deals"], row["losses"]) for row in rows if not row["bot"]}
    assert len(people) == sum(not row["bot"] for row in rows)
    return people


def refusal(table, who, kind, **fields):
    with pytest.raises(Refused) as refused:
        do(table, who, kind, **fields)
    return refused.value.code
