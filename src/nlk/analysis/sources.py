"""Where a position to analyse comes from: a moment of a record, or the protocol's JSON."""

from contextlib import suppress
from dataclasses import dataclass

from nlk.display import every_view
from nlk.record import Record, RecordError, parse_record
from nlk.record.fields import Field, FieldError
from nlk.record.files import lines_of
from nlk.record.json_format import JsonReader
from nlk.record.positions import read_position, read_view
from nlk.rules import Draw, Move, View

# A position has at least one of these keys, and a record none.
_POSITION_KEYS = {"phase", "turn", "hands", "stacks"}


@dataclass(frozen=True, slots=True)
class Subject:
    """A view to analyse, with what a record says of it: ``names``, ``deal``, and ``played``."""

    view: View
    names: tuple[str, ...] | None = None
    deal: int | None = None
    played: Move | None = None


def read_source(data: str | bytes) -> Record | View:
    """A record, a position, or a request's ``position`` and ``moves``. Raises ``RecordError``."""
    lines, reader = lines_of(data), None
    first = next((at for at, line in enumerate(lines) if line.lstrip().startswith("{")), None)
    if first is not None:
        with suppress(RecordError):  # The record's reader has the same complaint, if it holds.
            reader = JsonReader(lines, first)
    if not reader or not reader.document.keys() & {"position", *_POSITION_KEYS}:
        return parse_record(data)
    field = Field(reader.document)
    try:
        if "position" not in field:
            return View.at(read_position(field))
        return read_view(field)
    except FieldError as error:
        raise RecordError(error, reader.line_of(error.path)) from None


def subject_in(record: Record, deal: int, move: int | None) -> Subject:
    """The deal before one of its moves. Both count from 1.

    Without ``move`` it is where the deal stands or, once that is over, before its last choice.
    """
    whole = record.match.deals[deal - 1]
    views, steps = every_view(whole.view), whole.view.steps
    if move is None and whole.result:
        choices = (at for at in range(len(steps)) if len(views[at].legal_moves()) > 1)
        move = max(choices, default=0) + 1
    at = len(steps) if move is None else move - 1
    played = steps[at].move if at < len(steps) else None
    view = whole.rewind(at).view  # Unlike the last of `views`, it has no concession.
    return Subject(view, record.names, deal, Draw() if isinstance(played, Draw) else played)
