"""A table whose every moment a test decides. Only the socket is mocked: the states are real."""

import json
import re
from dataclasses import replace

from pydantic_core import to_json

from nlk.record import position_to_json
from nlk.rules import Deal
from nlk.server.validation import INCOMING
from nlk.table import dealing, seating
from nlk.table.apply import apply_command
from nlk.table.codes import hash_key
from nlk.table.settings import Settings
from nlk.table.state import Presence, Sheet, Table
from nlk.table.views import Timing, door_for, state_for

CODE = "BCDFGH"
GRACE = 20


class Stage:
    """Stands in for the server at the other end of a page's socket.

    ``answers`` has more fields for the acknowledgement of each type of request. No request
    changes the table, but the page's ``moves`` are noted.

    ``cards_may_move`` is set when the viewer's hand has a reason to be laid out
    anew: in a new deal, and after their own move if their next turn is not near.
    """

    def __init__(self, page):
        self.table = Table(CODE, Sheet(Settings()))
        self._socket = self._known = self._viewer = None
        self._is_at_door = False
        self.expect_page()
        page.route_web_socket(re.compile("/socket$"), self._accept)

    def expect_page(self):
        """A page is about to load, which knows nothing of the table."""
        self.answers, self.cards_may_move, self.connected = {}, True, False
        self.moves, self._reachable = [], True

    def seat(self, names, viewer, **settings):
        """A lobby of these people, of whom the first is the host. Any other viewer watches."""
        self.table, self._viewer = Table(CODE, Sheet(Settings(**settings))), hash_key(viewer)
        self.connected = self._is_at_door = False
        for name in names:
            self.table = seating.sit(self.table, hash_key(name), name)
        self.table = self._attended(names)

    def shuffle(self, dealer):
        """Begin the next deal, up to the cut."""
        table = dealing.new_round(self.table)
        self.cards_may_move = True
        self.send(table.with_sheet(round=replace(table.sheet.round, dealer=dealer)))

    def deal(self, view, talon="", dealer=1):
        """Begin the next deal at this position. ``talon`` names the next cards to be drawn."""
        table = dealing.new_round(self.table)
        rest = sorted(set(map(str, getattr(view.position, "talon", ()))) - set(talon.split()))
        start = {"position": position_to_json(view.position), "deck": " ".join([talon, *rest])}
        table = table.with_sheet(round=replace(table.sheet.round, dealer=dealer, **start))
        self.cards_may_move = True
        self.send(dealing.cut(table, 0))

    def play(self, moves):
        """Make these moves, and send a state after each."""
        for move in moves.split():
            own = self.table.deal.turn == self._seat
            self.send(dealing.play(self.table, move))
            self.cards_may_move |= own and not self._turn_is_near(self.table.deal)

    def time_out(self, move):
        """The turn timer's bot makes this move."""
        self.send(dealing.play(self.table, move, covering=True))

    def concede(self, seat):
        self.send(dealing.concede(self.table, seat))

    def abandon(self):
        self.send(dealing.abandon(self.table))

    def note(self, **changes):
        """Change what the table's sheet says, such as ``paused``."""
        self.send(self.table.with_sheet(**changes))

    def do(self, name, kind, /, **fields):
        """Somebody gives a command."""
        command = INCOMING.validate_json(json.dumps({"type": kind, **fields}))
        self.send(apply_command(self.table, hash_key(name), command))

    def attend(self, names):
        """Only these people are connected."""
        self.send(self._attended(names))

    def keep_at_door(self, name):
        """The viewer finds the table locked, which has this name."""
        self.table, self._is_at_door = self.table.with_sheet(name=name, locked=True), True
        self.send(self.table)

    def cover(self, name, covered=True):
        change = seating.cover if covered else seating.uncover
        self.send(change(self.table, self.table.member_with_key(hash_key(name))))

    def lose(self, name):
        """This person's connection went so long ago that a bot may cover them."""
        others = [member.name for member in self.table.sheet.members if member.name != name]
        self.send(self._attended(others), waited=GRACE + 1)

    def react(self, name, reaction):
        player = self.table.member_with_key(hash_key(name)).id
        self._say({"type": "reaction", "player": player, "reaction": reaction})

    def refuse(self, code, final=False, **details):
        refusal = {"code": code, "details": details, "message": code, "final": final}
        self._say({"type": "refused", "id": None} | refusal)

    def hang_up(self):
        """Drop the connection, and answer no other."""
        self._reachable = False
        self._socket.close()

    def send(self, table, waited=0):
        self.table = replace(table, version=self.table.version + 1)
        if self.connected and self._is_at_door:
            self._say(door_for(self.table, self._viewer))
        elif self.connected:
            self._say(state_for(self.table, self._viewer, Timing(waited, GRACE), self._known))
            self._known = self.table

    @property
    def _seat(self):
        return self.table.seat_of(self.table.member_with_key(self._viewer))

    def _turn_is_near(self, deal: Deal):
        """Whether at most one other player moves first."""
        position = deal.position
        holders = getattr(position, "holders", range(position.players))
        if deal.result or self._seat not in holders:
            return False
        return (holders.index(self._seat) - holders.index(deal.turn)) % len(holders) <= 1

    def _attended(self, names):
        online = tuple(self.table.member_with_key(hash_key(name)).id for name in names)
        return self.table.with_sheet(present=(Presence("stage", online, watchers=2),))

    def _accept(self, socket):
        self._socket, self._known = socket, None
        socket.on_message(self._hear)

    def _hear(self, text):
        request = json.loads(text)
        if not self._reachable:
            return
        if request["type"] == "hello":
            self.connected = True
            self.send(self.table)
        else:
            self.moves += [request["move"]] if request["type"] == "move" else []
            self._say({"type": "ack", "id": request["id"]} | self.answers.get(request["type"], {}))

    def _say(self, message):
        self._socket.send(to_json(message).decode())
