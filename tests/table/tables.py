"""Short ways to set a table. Everyone's key is their name."""

import json

from nlk import make_bot
from nlk.record import position_to_json
from nlk.server.validation import INCOMING
from nlk.table import dealing, seating
from nlk.table.apply import apply_command
from nlk.table.schedule import Clock, next_task
from nlk.table.settings import Settings
from nlk.table.state import Presence, Sheet, Table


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
