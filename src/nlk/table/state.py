"""A table's state. It is immutable, so a change that cannot be saved is simply dropped.

A field's ``alias`` is its name in storage, which must not change.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from nlk.rules import Deal
from nlk.table.events import Event
from nlk.table.people import Member, Request
from nlk.table.results import Evening
from nlk.table.rounds import Round
from nlk.table.settings import Settings


@dataclass(frozen=True, slots=True)
class TallyRow:
    """One player's deals and losses at this table."""

    player: str
    name: str
    deals: int = 0
    losses: int = 0
    losses_under_cover: int = field(default=0, metadata={"alias": "covered"})


@dataclass(frozen=True, slots=True)
class PastDeal:
    """A finished deal: its replay's id, its loser's name, and how often moves were taken back."""

    number: int
    replay: str
    loser: str | None
    undos: int = 0
    evening: int = 0
    loser_id: str | None = None


@dataclass(frozen=True, slots=True)
class Presence:
    """Who is connected to one of the processes that serve the table."""

    process: str
    members: tuple[str, ...]
    watchers: int
    watcher_keys: tuple[str, ...] = ()
    screens: int = 0


@dataclass(frozen=True, slots=True)
class Sheet:
    """The table's score sheet: all that is stored of it besides the moves.

    A new field needs a default, so that stored sheets still open.
    """

    settings: Settings
    members: tuple[Member, ...] = ()
    host: str | None = None
    locked: bool = False
    paused: bool = False
    removed: tuple[str, ...] = ()  # The keys of those who were sent away.
    present: tuple[Presence, ...] = ()
    round: Round | None = None
    tally: tuple[TallyRow, ...] = ()
    draws: int = 0
    past: tuple[PastDeal, ...] = ()
    name: str = ""
    former: tuple[Member, ...] = ()  # Those who have given up their place, the latest last.
    absent_host: str | None = None  # The real host, while ``host`` stands in.
    admitted: tuple[str, ...] = ()  # The keys of those who may watch although it is locked.
    requests: tuple[Request, ...] = ()
    season: int = 1
    evenings: int = 0  # How many have begun. All but the latest are in storage's keeping.
    evening: Evening | None = None
    play_to: int = 0  # The losses that end an evening, or 0 for an open end.


@dataclass(frozen=True, slots=True)
class Table:
    """A table at one moment: its sheet and, once the latest round's deck is cut, its deal."""

    code: str
    sheet: Sheet
    deal: Deal | None = field(default=None, repr=False)
    version: int = 0  # How many changes have been saved.
    # The steps at which a lone player among bots had a choice: where undo can go back to.
    choices: tuple[int, ...] = field(default=(), repr=False)
    # What has happened since the table was last saved.
    events: tuple[Event, ...] = field(default=(), repr=False, compare=False)

    def with_sheet(self, **changes: Any) -> "Table":
        """The table with these changes to its sheet, or itself if they change nothing."""
        sheet = replace(self.sheet, **changes)
        return self if sheet == self.sheet else replace(self, sheet=sheet)

    def with_round(self, **changes: Any) -> "Table":
        return self.with_sheet(round=replace(self.round, **changes))

    @property
    def round(self) -> Round:
        """The latest round, at a table that is known to have had one."""
        assert self.sheet.round
        return self.sheet.round

    @property
    def live_round(self) -> Round | None:
        """The round, from its shuffle until it ends or is abandoned."""
        current = self.sheet.round
        return None if not current or current.abandoned or self.is_over else current

    @property
    def is_over(self) -> bool:
        return bool(self.deal and self.deal.result)

    @property
    def deal_number(self) -> int:
        """From 1, or 0 before the first deal."""
        return self.sheet.round.number if self.sheet.round else 0

    @property
    def step(self) -> int:
        """How many moves stand in the latest deal."""
        return len(self.deal.view.steps) if self.deal else 0

    @property
    def undos(self) -> int:
        return self.sheet.round.undos if self.sheet.round else 0

    def continues(self, earlier: "Table") -> bool:
        """Whether this is the same deal, and every move of the earlier table still stands."""
        return (self.deal_number, self.undos) == (earlier.deal_number, earlier.undos)

    @property
    def online(self) -> set[str]:
        """The ids of the members who are connected."""
        return {member for presence in self.sheet.present for member in presence.members}

    @property
    def at_hand(self) -> set[str]:
        """Those who are online or, at a table that is just being made, all who sat down."""
        return self.online if self.sheet.present else {member.id for member in self.sheet.members}

    @property
    def watchers(self) -> int:
        return sum(presence.watchers for presence in self.sheet.present)

    @property
    def is_attended(self) -> bool:
        """Whether anybody is here. A shared screen may have been left on in an empty room."""
        return any(one.members or one.watchers > one.screens for one in self.sheet.present)

    @property
    def first_process(self) -> str | None:
        """Of the processes that serve the table, the one that has done so longest."""
        return self.sheet.present[0].process if self.sheet.present else None

    @property
    def among_bots(self) -> bool:
        return self.sheet.round is not None and self.sheet.round.lone_seat is not None

    @property
    def hints_allowed(self) -> bool:
        """Always for one person among bots. Among people, only if the host says so."""
        return self.sheet.settings.hints or self.among_bots

    def member(self, member_id: str | None) -> Member | None:
        return next((member for member in self.sheet.members if member.id == member_id), None)

    def member_with_key(self, key: str) -> Member | None:
        return next((member for member in self.sheet.members if member.key == key), None)

    @property
    def people(self) -> tuple[Member, ...]:
        """The whole group: the members, then those who have left, the latest first."""
        return (*self.sheet.members, *reversed(self.sheet.former))

    def person(self, person_id: str | None) -> Member | None:
        return next((person for person in self.people if person_id in person.ids), None)

    def person_with_key(self, key: str) -> Member | None:
        return next((person for person in self.people if person.holds(key)), None)

    def with_person(self, person: Member, **changes: Any) -> "Table":
        """The table with these changes to a member, or to a former one."""

        def changed(people: tuple[Member, ...]) -> tuple[Member, ...]:
            return tuple(replace(one, **changes) if one.id == person.id else one for one in people)

        sheet = self.sheet
        return self.with_sheet(members=changed(sheet.members), former=changed(sheet.former))

    def seat_of(self, member: Member | None) -> int | None:
        """Their seat in the latest round, if they have one."""
        if not member or not self.sheet.round:
            return None
        seats = enumerate(self.sheet.round.seats)
        return next((index for index, seat in seats if seat.player == member.id), None)

    def is_playing(self, person: Member | None) -> bool:
        """Whether they have a seat in a deal that is under way."""
        return self.live_round is not None and self.seat_of(person) is not None

    def played_by_bot(self, seat: int) -> bool:
        """A bot's own seat, a covered one, or one whose player has left."""
        member = self.member(self.round.seats[seat].player)
        return member is None or member.is_covered


Change = Callable[[Table], Table]
