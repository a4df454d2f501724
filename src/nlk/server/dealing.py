"""A deal at a table: the sealed shuffle, the cut, the moves and the tally."""

import secrets
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from nlk.record import position_to_json
from nlk.record.seal import new_salt
from nlk.rules import Deal, HouseRules, IllegalMove, Move, Position, Refusal, shuffle
from nlk.server.seating import next_seats
from nlk.server.table import PastDeal, Round, Score, Seat, Table

_PAST_LISTED = 50
_SCORES_KEPT = 60


def shuffle_up(table: Table) -> Table:
    settings, seats = table.sheet.settings, next_seats(table)
    fresh = Round(
        number=table.place[0] + 1,
        replay=secrets.token_urlsafe(12),
        date=datetime.now(UTC).astimezone().date().isoformat(),
        seats=seats,
        dealer=_next_dealer(table, seats),
        rules=HouseRules(settings.trick, settings.take),
        open_hands=settings.open_hands,
        deck=" ".join(map(str, shuffle(len(seats)))),
        salt=new_salt(),
    )
    seated = {seat.player for seat in seats}
    members = tuple(replace(m, covered=m.id not in seated) for m in table.sheet.members)
    return replace(table, deal=None).noting(round=fresh, members=members, paused=False)


def play_on(table: Table, position: Position, seat: int) -> Table:
    """Seat the host in a position from an earlier deal, among bots. The talon is shuffled anew."""
    if not 0 <= seat < position.players:
        raise IllegalMove(Refusal.NO_SUCH_SEAT, seat=str(seat))
    start, rules = Deal.from_position(position).with_talon_shuffled(), position.rules
    if start.result:
        raise IllegalMove(Refusal.DEAL_OVER)
    like_it = {"seats": position.players, **asdict(rules)}
    table = shuffle_up(table.noting(settings=replace(table.sheet.settings, **like_it)))
    assert table.sheet.round
    host, *bots = table.sheet.round.seats
    seats, talon = (*bots[:seat], host, *bots[seat:]), " ".join(map(str, start.talon))
    return cut(_amended(table, seats=seats, deck=talon, position=position_to_json(position)), 0)


def cut(table: Table, cards: int | None = None) -> Table:
    """Lift this many cards, or any number, and deal."""
    assert table.sheet.round
    size = len(table.sheet.round.cards)
    current = replace(table.sheet.round, cut=secrets.randbelow(size) if cards is None else cards)
    return replace(table, deal=current.deal()).noting(round=current)


def play(table: Table, move: Move | str, covering: bool = False) -> Table:
    assert table.deal
    assert table.sheet.round
    if covering and table.deal.turn not in table.sheet.round.covered:
        table = _amended(table, covered=(*table.sheet.round.covered, table.deal.turn))
    assert table.deal
    return _with_deal(table, table.deal.play(move))


def concede(table: Table, seat: int) -> Table:
    assert table.deal
    return _with_deal(_amended(table, conceded=seat), table.deal.concede(seat))


def abandon(table: Table) -> Table:
    return _amended(table, abandoned=True).noting(paused=False)


def _amended(table: Table, **changes: Any) -> Table:
    assert table.sheet.round
    return table.noting(round=replace(table.sheet.round, **changes))


def _with_deal(table: Table, deal: Deal) -> Table:
    table = Table(table.code, table.sheet, deal, table.version)
    sheet, current = table.sheet, table.sheet.round
    if not deal.result or not current:
        return table
    loser, scores = deal.result.loser, {score.player: score for score in sheet.tally}
    for index, seat in enumerate(current.seats):
        was = scores.pop(seat.player, Score(seat.player, seat.name))
        lost, covered = index == loser, index == loser and index in current.covered
        scores[seat.player] = Score(
            seat.player, seat.name, was.deals + 1, was.losses + lost, was.covered + covered
        )
    name = None if loser is None else current.seats[loser].name
    return table.noting(
        tally=tuple(scores.values())[-_SCORES_KEPT:],
        draws=sheet.draws + (loser is None),
        past=(*sheet.past, PastDeal(current.number, current.replay, name))[-_PAST_LISTED:],
        paused=False,
    )


def _next_dealer(table: Table, seats: tuple[Seat, ...]) -> int:
    """The loser, or without one the same dealer. If they have left, the next seat that has not."""
    last = table.sheet.round
    if last:
        loser = table.deal.result.loser if table.deal and table.deal.result else None
        due = last.dealer if loser is None else loser
        places = {seat.player: index for index, seat in enumerate(seats)}
        for seat in last.seats[due:] + last.seats[:due]:
            if seat.player in places:
                return places[seat.player]
    return secrets.randbelow(len(seats))
