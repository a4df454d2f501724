"""Read and write the JSON format."""

import json
import re
from typing import Any

from nlk.record.codes import Json
from nlk.record.document import deal_document, document_head
from nlk.record.fields import Path
from nlk.record.record import Record, RecordError
from nlk.rules.errors import quote

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT_OR_STRING = re.compile(_STRING + r"|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA_OR_STRING = re.compile(_STRING + r"|,(?=\s*+[\]}])")
_FLAT_LIST_OR_STRING = re.compile(_STRING + r'|\[(?:\s*(?:"[\w:?]*"|[0-9]++),?)+\s*\]')
_FILLER = re.compile(r"[\s,:]*")
# How the standard parser's messages begin. It has no codes of its own.
_SYNTAX_ERRORS = {
    "Expecting ','": Json.LACKS_COMMA,
    "Expecting ':'": Json.LACKS_COLON,
    "Expecting property name": Json.LACKS_NAME,
    "Expecting value": Json.LACKS_VALUE,
    "Unterminated string": Json.OPEN_STRING,
    "Invalid control character": Json.OPEN_STRING,
    "Extra data": Json.GOES_ON,
}


def to_json(record: Record) -> str:
    """The record in the JSON format, for programs. :func:`parse_record` reads it back."""
    deals = range(len(record.match.deals))
    return json_around(record, [deal_to_json(record, index) for index in deals])


def json_around(record: Record, deals: list[str]) -> str:
    """The record's JSON, given that of its deals."""
    head = _dumps(document_head(record)).removesuffix("\n}")
    listed = "\n" + ",\n".join(deals) + "\n " if deals else ""
    return f'{head},\n "deals": [{listed}]\n}}\n'


def deal_to_json(record: Record, index: int) -> str:
    """Indented for its place in the list of deals."""
    return "  " + _dumps(deal_document(record, index)).replace("\n", "\n  ")


def _dumps(value: dict[str, Any]) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=1)
    return _FLAT_LIST_OR_STRING.sub(_on_one_line, text)


def _on_one_line(match: re.Match[str]) -> str:
    return "".join(match[0].split()) if match[0].startswith("[") else match[0]


def _blank_unless_string(match: re.Match[str]) -> str:
    """Keep a string. Wipe anything else but its line breaks, so that lines keep their numbers."""
    return match[0] if match[0].startswith('"') else "\n" * match[0].count("\n")


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = {}
    for key, value in pairs:
        if key.lower() in result:
            raise RecordError(Json.FIELD_TWICE, field=quote(key))
        result[key.lower()] = value
    return result


def _syntax_code(error: json.JSONDecodeError) -> Json:
    codes = (code for start, code in _SYNTAX_ERRORS.items() if error.msg.startswith(start))
    return next(codes, Json.SYNTAX)


class JsonReader:
    """Reads ``lines[first:]`` into ``document``, allowing comments and trailing commas."""

    def __init__(self, lines: list[str], first: int) -> None:
        text = _COMMENT_OR_STRING.sub(_blank_unless_string, "\n" * first + "\n".join(lines[first:]))
        self._text = _LAST_COMMA_OR_STRING.sub(_blank_unless_string, text)
        try:
            self.document = json.loads(self._text, object_pairs_hook=_lower_keys)
        except json.JSONDecodeError as error:
            raise RecordError(_syntax_code(error), error.lineno, english=error.msg) from None
        except RecordError:
            raise
        except (RecursionError, ValueError):
            raise RecordError(Json.TOO_DEEP) from None

    def line_of(self, path: Path) -> int:
        at = self._skip(0)
        for key in path:
            child = self._child(at, key)
            if child is None:
                break
            at = child
        return self._text.count("\n", 0, at) + 1

    def _skip(self, at: int) -> int:
        filler = _FILLER.match(self._text, at)
        return filler.end() if filler else at

    def _child(self, at: int, wanted: str | int) -> int | None:
        """Where a member of the object or list at ``at`` begins."""
        opener, decode = self._text[at], json.JSONDecoder().raw_decode
        at, index = self._skip(at + 1), 0
        while opener in "[{" and self._text[at] not in "]}":
            key: str | int = index
            if opener == "{":
                name, end = decode(self._text, at)
                key, at = name.lower(), self._skip(end)
            if key == wanted:
                return at
            at, index = self._skip(decode(self._text, at)[1]), index + 1
        return None
