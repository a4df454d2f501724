"""A deal at a table: the sealed shuffle, the cut, the moves and the end."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime

from nlk.record import position_to_json
from nlk.record.seal import new_salt
from nlk.rules import Deal, IllegalMove, Move, Position, Refusal, shuffle
from nlk.table import evenings, solo, tally
from nlk.table.events import DealEnded
from nlk.table.names import names_for_bots
from nlk.table.people import Member
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.rounds import Handover, Round, Seat
from nlk.table.seating import next_seats, sit
from nlk.table.settings import Settings
from nlk.table.state import Sheet, Table

# A position, the host's seat in it and, if they are known, the names that its seats had.
Start = tuple[Position, int] | tuple[Position, int, Sequence[str]]


def open_table(settings: Settings, names: Mapping[str, str], start: bool | Start = False) -> Table:
    """A table that has no code yet. ``names`` has who sits down, by their keys, the host first.

    ``start`` says whether to shuffle at once, or gives a position and the host's seat in it.
    """
    table = Table("", Sheet(settings))
    for key, name in names.items():
        table = sit(table, key, name)
    if isinstance(start, tuple):
        return play_on(table, *start)
    return new_round(table) if start else table


def new_round(table: Table) -> Table:
    """Seat everyone for the next deal, and shuffle and seal its deck. The cut comes next."""
    settings, seats = table.sheet.settings, next_seats(table)
    if all(seat.bot for seat in seats):
        raise Refused(TableRefusal.NOBODY_TO_DEAL)
    fresh = Round(
        number=table.deal_number + 1,
        replay=secrets.token_urlsafe(12),
        date=datetime.now(UTC).astimezone().date().isoformat(),
        seats=seats,
        dealer=_next_dealer(table, seats),
        rules=settings.rules,
        open_hands=settings.open_hands,
        tracker=settings.tracker,
        deck=" ".join(map(str, shuffle(len(seats)))),
        salt=new_salt(),
    )
    table = replace(evenings.go_on(table), deal=None, choices=())
    return table.with_sheet(round=fresh, members=_members_dealt(table, seats), paused=False)


def play_on(table: Table, position: Position, seat: int, names: Sequence[str] = ()) -> Table:
    """Seat the host in a position from an earlier deal, among bots. The talon is shuffled anew."""
    if not 0 <= seat < position.players:
        raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
    start = Deal.from_position(position).with_talon_shuffled()
    if start.result:
        raise IllegalMove(Refusal.DEAL_OVER)
    settings = replace(table.sheet.settings, seats=position.players, **asdict(position.rules))
    table = new_round(table.with_sheet(settings=settings))
    host = table.round.seats[0]
    others = [name for index, name in enumerate(names) if index != seat]
    bot_names = names_for_bots(position.players - 1, [host.name], wanted=others)
    bots = [Seat(name, name, settings.level) for name in bot_names]
    seats, talon = (*bots[:seat], host, *bots[seat:]), " ".join(map(str, start.talon))
    return cut(table.with_round(seats=seats, deck=talon, position=position_to_json(position)), 0)


def cut(table: Table, cards: int | None = None) -> Table:
    """Lift this many cards, or a random number, and deal."""
    lifted = secrets.randbelow(len(table.round.cards)) if cards is None else cards
    seats, here = enumerate(table.round.seats), table.at_hand
    unseen = tuple(index for index, seat in seats if not seat.bot and seat.player not in here)
    table = table.with_round(cut=lifted, unseen_seats=unseen)
    return replace(table, deal=table.round.start())


def play(table: Table, move: Move | str, covering: bool = False) -> Table:
    """Make the move of whoever's turn it is. ``covering`` marks it as a bot's for a person.

    So is a move in an ending that they asked to have played out, but that is not cover.
    """
    assert table.deal
    seat, current = table.deal.turn, table.round
    if covering and seat not in current.covered_seats:
        table = table.with_round(covered_seats=(*current.covered_seats, seat))
    if (covering or solo.is_solvers_turn(table)) != current.is_handed_over(seat, table.step):
        table = table.with_round(handovers=(*current.handovers, Handover(seat, table.step)))
    table = _advance(table, move)
    return _finish(table) if table.is_over else table


def concede(table: Table, seat: int) -> Table:
    assert table.deal
    return _finish(replace(table, deal=table.deal.concede(seat)).with_round(conceded=seat))


def abandon(table: Table) -> Table:
    return evenings.end_at_target(table.with_round(abandoned=True).with_sheet(paused=False))


def restore(table: Table, moves: Iterable[str]) -> Table:
    """Bring the deal up to date with a stored sheet, by the stored moves that it still lacks.

    The sheet has already counted a deal that ends here, so that is no event.
    """
    if not table.sheet.round:
        return table
    table = replace(table, deal=table.deal or table.round.start())
    for move in moves:
        table = _advance(table, move)
    if table.deal and not table.is_over and table.round.conceded is not None:
        return replace(table, deal=table.deal.concede(table.round.conceded))
    return table


def _advance(table: Table, move: Move | str) -> Table:
    deal, choices = table.deal, table.choices
    assert deal
    if deal.turn == table.round.lone_seat and len(deal.legal_moves()) > 1:
        choices += (table.step,)
    return Table(table.code, table.sheet, deal.play(move), table.version, choices, table.events)


def _finish(table: Table) -> Table:
    assert table.deal
    deal, table = table.deal, evenings.begin(table)
    ended = DealEnded(table.round, deal, table.sheet.evenings)
    sheet = replace(tally.count(table.sheet, ended), paused=False)
    return evenings.count(replace(table, sheet=sheet, events=(*table.events, ended)), ended)


def _members_dealt(table: Table, seats: tuple[Seat, ...]) -> tuple[Member, ...]:
    dealt = {seat.player for seat in seats}
    host_sees = (table.sheet.absent_host or table.sheet.host) in table.at_hand
    return tuple(
        replace(
            member,
            is_covered=False,
            has_played=member.has_played or member.id in dealt,
            is_regular=member.is_regular or (host_sees and member.id in dealt),
        )
        for member in table.sheet.members
    )


def _next_dealer(table: Table, seats: tuple[Seat, ...]) -> int:
    """The loser, or without one the same dealer. If they have left, the next seat that has not."""
    if last := table.sheet.round:
        loser = table.deal.result.loser if table.deal and table.deal.result else None
        due = last.dealer if loser is None else loser
        new_seats = {seat.player: index for index, seat in enumerate(seats)}
        for seat in last.seats[due:] + last.seats[:due]:
            if seat.player in new_seats:
                return new_seats[seat.player]
    return secrets.randbelow(len(seats))
