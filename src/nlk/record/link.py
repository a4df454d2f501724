"""One deal, packed small enough to travel in a link's fragment.

The fragment is ``deal=``, the version ``1``, and a zlib stream written as one number in base 62:
chat apps cut or restyle links at any sign but a letter or a digit. The stream holds the record's
text as it was before the first move, a zero byte, and a byte for each move: its index among the
legal moves, sorted by notation, plus 64 if a bot made it for a person. A byte of 192 before it says
that the move was weakened, and 193 that it was replaced. A last byte from 128 is a seat that
concedes, plus 128.
"""

import re
import string
import zlib
from dataclasses import replace

from nlk.record.codes import Link
from nlk.record.files import parse_record
from nlk.record.record import Record, RecordError
from nlk.record.text_writer import to_text
from nlk.rules import Collecting, Deal, Draw, Ending, Move, NlkError

MAX_LENGTH = 1_800  # Characters. With an address before it, a link stays within 2,000.

_PREFIX = "deal="
_VERSION = "1"
_DIGITS = string.digits + string.ascii_letters
_BY_BOT = 64
_CONCEDES = 128
_WEAKENED, _REPLACED = 192, 193
_MAX_UNPACKED = 20_000


def is_link(data: bytes) -> bool:
    return data.startswith(_PREFIX.encode())


def to_link(record: Record) -> str:
    """The fragment for a record of one deal.

    Raises:
        RecordError: If it would be longer than ``MAX_LENGTH``.

    Examples:
        >>> record = Record.of(Deal.shuffled(4, 1).play("draw"))
        >>> from_link(to_link(record) + ").") == record
        True
    """
    [whole] = record.match.deals
    deal, choices = whole.rewind(), bytearray()
    setup = to_text(_with_deal(record, deal)).encode()
    by_bot = set(record.bot_moves.get(0, ()))
    shortfalls = {_WEAKENED: record.weakened_moves, _REPLACED: record.replaced_moves}
    for at, step in enumerate(whole.view.steps):
        choices.extend(sign for sign, by_deal in shortfalls.items() if at in by_deal.get(0, ()))
        options = _options(deal)
        choice = options.index(step.move if step.move in options else Draw())
        choices.append(choice + _BY_BOT if at in by_bot else choice)
        deal = deal.play(step.move)
    if whole.result and whole.result.ending == Ending.CONCEDED:
        assert whole.result.loser is not None
        choices.append(_CONCEDES + whole.result.loser)
    packer = zlib.compressobj(9)
    # Words and small numbers pack better in a block each.
    packed = packer.compress(setup + b"\0") + packer.flush(zlib.Z_BLOCK)
    link = _PREFIX + _VERSION + _to_digits(packed + packer.compress(choices) + packer.flush())
    if len(link) > MAX_LENGTH:
        raise RecordError(Link.TOO_LONG, limit=MAX_LENGTH)
    return link


def from_link(fragment: str) -> Record:
    """Read what :func:`to_link` wrote. Punctuation that was added after it is ignored.

    Raises:
        RecordError: If it was cut or changed, or is of a later version.
    """
    found = re.match(f"{_PREFIX}([0-9])([{_DIGITS}]{{1,{MAX_LENGTH}}})", fragment)
    if found and found[1] > _VERSION:
        raise RecordError(Link.TOO_NEW)
    if not found or found[1] != _VERSION:
        raise RecordError(Link.DAMAGED)
    try:
        unpacker = zlib.decompressobj()
        unpacked = unpacker.decompress(_from_digits(found[2]), _MAX_UNPACKED)
        if unpacker.eof:  # Its checksum has been verified.
            return _replayed(*unpacked.split(b"\0", 1))
    except (zlib.error, NlkError, IndexError):
        pass
    raise RecordError(Link.DAMAGED)


def _replayed(setup: bytes, choices: bytes = b"") -> Record:
    record = parse_record(setup)
    deal = record.match.deals[0]
    marked: dict[int, list[int]] = {_BY_BOT: [], _WEAKENED: [], _REPLACED: []}
    for choice in choices:
        if choice in (_WEAKENED, _REPLACED):
            marked[choice].append(len(deal.view.steps))
        elif choice >= _CONCEDES:
            deal = deal.concede(choice - _CONCEDES)
        else:
            if choice >= _BY_BOT:
                marked[_BY_BOT].append(len(deal.view.steps))
            deal = deal.play(_options(deal)[choice % _BY_BOT])
    return replace(
        _with_deal(record, deal),
        bot_moves={0: tuple(marked[_BY_BOT])},
        weakened_moves={0: tuple(marked[_WEAKENED])},
        replaced_moves={0: tuple(marked[_REPLACED])},
    )


def _options(deal: Deal) -> list[Move]:
    """The legal moves. Past the known part of the talon, each card that may be drawn is one."""
    moves, position, start = deal.legal_moves(), deal.position, deal.view.start
    if Draw() in moves and isinstance(position, Collecting) and isinstance(start, Collecting):
        drawn = len(start.talon) - len(position.talon)
        if drawn >= len(deal.talon):
            moves = [*(move for move in moves if move != Draw()), *map(Draw, position.talon)]
    return sorted(moves, key=str)


def _with_deal(record: Record, deal: Deal) -> Record:
    return replace(record, match=replace(record.match, deals=(deal,)))


def _to_digits(data: bytes) -> str:
    number, digits = int.from_bytes(data), []  # A zlib stream never begins with a zero.
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))


def _from_digits(digits: str) -> bytes:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number.to_bytes((number.bit_length() + 7) // 8)
