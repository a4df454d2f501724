"""What each request does to a table, and who may make it. Any of them may safely be repeated."""

from nlk.rules import Draw, View, parse_move
from nlk.server import dealing, seating
from nlk.server import messages as say
from nlk.server.refusals import Refused, Why
from nlk.server.table import Member, Table, hashed


def obey(table: Table, key: str, request: say.Request, overdue: bool = False) -> Table:
    """The table afterwards. ``overdue`` says that the mover has had their grace time."""
    if isinstance(request, say.Sit):
        return seating.sit(table, key, request.name)
    member = table.holder_of(key)
    if isinstance(request, say.Leave):
        return seating.leave(table, member) if member else table
    if isinstance(request, say.HostRequest):
        return _obey_host(table, host_only(table, key), request)
    if not member:
        raise Refused(Why.NOT_SEATED)
    match request:
        case say.Play():
            return _play(table, member, request)
        case say.Start():
            return _start(table, member, request.deal)
        case say.Cut():
            return _cut(table, member, request)
        case say.Concede():
            seat = _seat(table, member, request.deal)
            assert table.sheet.round
            if table.sheet.round.conceded == seat:
                return table
            _check_going(table)
            return dealing.concede(table, seat)
        case say.Cover():
            return _cover(table, member, table.member(request.player), overdue)
        case say.Return():
            return seating.cover(table, member, False)
    raise Refused(Why.BAD_MESSAGE, reason="hello comes once, as the first message")


def view_to_hint(table: Table, key: str, request: say.Hint) -> View:
    if not table.hints_allowed:
        raise Refused(Why.NO_HINTS)
    if not table.deal or (request.deal, request.step) != table.place:
        raise Refused(Why.STALE)
    if table.seat_of(table.holder_of(key)) != table.deal.turn:
        raise Refused(Why.NOT_YOUR_TURN)
    return table.deal.view


def host_only(table: Table, key: str) -> Member:
    member = table.holder_of(key)
    if not member or member.id != table.sheet.host:
        raise Refused(Why.NOT_HOST)
    return member


def _obey_host(table: Table, host: Member, request: say.HostRequest) -> Table:
    match request:
        case say.Configure():
            return table.noting(settings=request.settings)
        case say.Pause():
            return table.noting(paused=request.on and table.live_round is not None)
        case say.Lock():
            return table.noting(locked=request.on)
        case say.Invite():
            return seating.invite(table, hashed(request.key), request.name)
        case say.Abandon() if table.live_round and table.live_round.number == request.deal:
            return dealing.abandon(table)
        case say.Remove() if (member := table.member(request.player)) and member != host:
            return seating.remove(table, member)
    return table


def _start(table: Table, member: Member, number: int) -> Table:
    current = table.place[0]
    if number == current:
        return table
    if number != current + 1 or table.live_round:
        raise Refused(Why.STALE)
    if not current:
        host_only(table, member.key)
    return dealing.shuffle_up(table)


def _cut(table: Table, member: Member, request: say.Cut) -> Table:
    seat, current = _seat(table, member, request.deal), table.sheet.round
    assert current
    if seat != current.cutter:
        raise Refused(Why.NOT_YOUR_TURN)
    if current.cut == request.cards:
        return table
    if current.cut is not None or current.abandoned:
        raise Refused(Why.STALE)
    return dealing.cut(table, request.cards)


def _play(table: Table, member: Member, request: say.Play) -> Table:
    seat, move = _seat(table, member, request.deal), parse_move(request.move)
    if isinstance(move, Draw) and move.card:
        # The refusal of a named card would tell that it is not the talon's next.
        raise Refused(Why.BAD_MESSAGE, reason="a draw does not name its card")
    steps = table.deal.view.steps if table.deal else ()
    if request.step < len(steps):
        made = steps[request.step]
        if (made.seat, Draw() if isinstance(made.move, Draw) else made.move) == (seat, move):
            return table
    if request.step != len(steps):
        raise Refused(Why.STALE)
    _check_going(table)
    assert table.deal
    if table.sheet.paused:
        raise Refused(Why.PAUSED)
    if table.deal.turn != seat:
        raise Refused(Why.NOT_YOUR_TURN)
    table = dealing.play(table, move)
    return seating.cover(table, member, False) if member.covered else table


def _cover(table: Table, asker: Member, member: Member | None, overdue: bool) -> Table:
    if not member or member.covered:
        return table
    waited_for = overdue and table.deal and table.deal.turn == table.seat_of(member)
    if asker != member and not waited_for:
        raise Refused(Why.TOO_SOON)
    return seating.cover(table, member)


def _seat(table: Table, member: Member, deal: int) -> int:
    if deal != table.place[0]:
        raise Refused(Why.STALE)
    if (seat := table.seat_of(member)) is None:
        raise Refused(Why.NOT_SEATED)
    return seat


def _check_going(table: Table) -> None:
    if not table.live_round or not table.deal:
        raise Refused(Why.STALE)
