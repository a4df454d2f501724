"""Read the text format into a document, noting the line that each part came from."""

import json
import re
from typing import Any

from nlk.record.codes import Content, Text
from nlk.record.document import FORMAT_NAME
from nlk.record.fields import Path
from nlk.record.record import FORMAT_VERSION, MAX_DEALS, RecordError
from nlk.record.text_tags import DEAL_TAGS_V1, DEAL_TAGS_V2, HEADER_TAGS
from nlk.record.typed import plain
from nlk.rules import Suit
from nlk.rules.errors import quote

_FIRST_LINE = re.compile(r"nlk\s+record\s+([0-9]{1,6})")
_TAG = re.compile(r"([a-z]+(?:[ _][a-z]+)?) ?([0-9]{1,6})?")
_MOVE_WORDS = ("draw", "give", "keep", "take")
_MOVE = re.compile(r"\[[^\]]{0,20}\]|(?:give[\s:]*|draw\s*:\s*|draw\s+(?!keep|give))?[^\s,;\[]+|\[")
_RESULT = re.compile(r"(?:seat\s*)?([0-9]{1,2})\s+(loses|concedes)")


def find_first_line(lines: list[str]) -> int | None:
    """The index of ``NLK record 1``. Whatever stands above it is a title."""
    for index, line in enumerate(lines):
        if len(line) < 200 and _FIRST_LINE.fullmatch(plain(_uncommented(line))):
            return index
    return None


def _uncommented(line: str) -> str:
    return re.split("[#＃]", line, maxsplit=1)[0]


class TextReader:
    """Reads ``lines[first:]`` into ``document``."""

    def __init__(self, lines: list[str], first: int) -> None:
        version = int(plain(_uncommented(lines[first])).split()[-1])
        self.document: dict[str, Any] = {"format": FORMAT_NAME, "version": version, "deals": []}
        self._lines: dict[Path, int] = {(): first + 1}
        self._line_number = first + 1
        # The cards, moves or numbers that a line without a tag continues.
        self._open_list: tuple[list[Any], Path, str] | None = None
        self._mover: int | None = None
        self._deal_tags = DEAL_TAGS_V1 if version < 2 else DEAL_TAGS_V2
        if version > FORMAT_VERSION:
            return  # Its tags may be unknown here, and the version is the better complaint.
        for self._line_number, line in enumerate(lines[first + 1 :], first + 2):
            self._read(line)
        self._seat_players()
        for index, deal in enumerate(self.document["deals"]):
            if "position" in deal:
                self._fill_defaults(deal["position"], ("deals", index, "position"))

    def line_of(self, path: Path) -> int:
        while path not in self._lines:
            path = path[:-1]
        return self._lines[path]

    def _error(self, code: Text | Content, **details: object) -> RecordError:
        return RecordError(code, self._line_number, **details)

    def _read(self, line: str) -> None:
        words = " ".join(plain(_uncommented(line)).split())
        if not words:
            return
        deals = self.document["deals"]
        if re.fullmatch(r"deal ?[0-9]{0,6} ?:?", words):
            if len(deals) == MAX_DEALS:
                raise self._error(Content.TOO_MANY_DEALS, limit=MAX_DEALS)
            self._lines["deals", len(deals)] = self._line_number
            deals.append({})
            self._open_list = None
            return
        name, colon, _ = words.partition(":")
        tag = _TAG.fullmatch(name.strip()) if colon else None
        if tag and not (deals and tag[1].split()[0] in _MOVE_WORDS):
            raw = re.split("[:：﹕︓]", line, maxsplit=1)[-1]
            self._tag(tag[1].replace("_", " "), tag[2], raw)
        elif self._open_list:
            self._extend(words)
        else:
            raise self._error(Text.NO_TAG, text=quote(line.strip()))

    def _tag(self, name: str, seat: str | None, raw: str) -> None:
        deals = self.document["deals"]
        tags = self._deal_tags if deals else HEADER_TAGS
        key = name if seat is None else f"{name} #"
        if key not in tags:
            if key in self._deal_tags:
                raise self._error(Text.OUTSIDE_DEAL, tag=name.capitalize())
            known = ", ".join(tag.capitalize().replace("#", "N") for tag in tags)
            raise self._error(Text.UNKNOWN_TAG, tag=quote(name), known=known)
        path, kind = tags[key]
        path = (*path, int(seat)) if seat else path
        holder: dict[Any, Any] = deals[-1] if deals else self.document
        base: Path = ("deals", len(deals) - 1) if deals else ()
        for depth, step in enumerate(path[:-1], 1):
            holder = holder.setdefault(step, {})
            self._lines.setdefault(base + path[:depth], self._line_number)
        if path[-1] in holder:
            raise self._error(Text.TAG_TWICE, tag=key.capitalize().replace("#", seat or ""))
        self._lines[base + path] = self._line_number
        self._open_list = None
        words = plain(_uncommented(raw))
        if kind in ("cards", "moves", "numbers"):
            holder[path[-1]] = []
            self._open_list = holder[path[-1]], base + path, kind
            self._extend(words)
        else:
            holder[path[-1]] = self._label(raw) if kind == "label" else self._value(kind, words)

    def _extend(self, words: str) -> None:
        assert self._open_list
        items, path, kind = self._open_list
        for word in _MOVE.findall(words) if kind == "moves" else re.findall(r"[^\s,;]+", words):
            if kind == "moves" and word.startswith("["):
                self._mover = self._value("number", word.strip("[] "))
                continue
            self._lines[(*path, len(items))] = self._line_number
            if kind == "numbers":
                items.append(self._value("number", word))
                continue
            items.append(word if self._mover is None else {"seat": self._mover, "move": word})
            self._mover = None

    def _label(self, raw: str) -> str:
        text = raw.strip()
        if not text.startswith('"'):
            return _uncommented(text).strip()
        try:
            label, end = json.JSONDecoder().raw_decode(text)
        except ValueError:
            raise self._error(Text.OPEN_QUOTE) from None
        if _uncommented(text[end:]).strip():
            raise self._error(Text.AFTER_QUOTE)
        return str(label)

    def _value(self, kind: str, words: str) -> Any:
        if kind == "number":
            if not (match := re.fullmatch(r"(?:seat\s*)?([0-9]{1,6})", words)):
                raise self._error(Text.NO_NUMBER, text=quote(words))
            return int(match[1])
        if kind == "yes":
            if words not in ("yes", "no"):
                raise self._error(Text.NO_YES_OR_NO, text=quote(words))
            return words == "yes"
        if kind == "suit":
            return str(Suit[words.upper()]) if words.upper() in Suit.__members__ else words
        if kind == "result":
            return self._result(words)
        return words

    def _result(self, words: str) -> dict[str, Any] | None:
        if words in ("", "*", "unfinished"):
            return None
        if words in ("draw", "drawn"):
            return {"loser": None}
        if not (match := _RESULT.fullmatch(words)):
            raise self._error(Text.NO_RESULT, text=quote(words))
        return {"loser": int(match[1])} | ({"ending": "conceded"} if match[2] == "concedes" else {})

    def _by_seat(self, given: dict[int, Any], seats: int, path: Path, tag: str) -> list[Any]:
        for seat in given:
            if seat >= seats:
                line = self.line_of((*path, seat))
                raise RecordError(Text.SEAT_BEYOND, line, seat=seat, count=seats)
        for seat in range(seats):
            if seat not in given:
                raise RecordError(Text.TAG_MISSING, self.line_of(path), tag=tag, seat=seat)
        return [given[seat] for seat in range(seats)]

    def _seat_players(self) -> None:
        given, bots = self.document.pop("names", {}), self.document.pop("bots", {})
        names = self._by_seat(given, len(given), ("names",), "Seat")
        bots = self._by_seat(dict.fromkeys(given) | bots, len(names), ("bots",), "Bot")
        self.document["players"] = [
            {"name": name} | ({} if bot is None else {"bot": bot})
            for name, bot in zip(names, bots, strict=True)
        ]
        for seat in given:
            self._lines["players", seat] = self.line_of(("names", seat))
        self._lines["players",] = self.line_of(("names",))

    def _fill_defaults(self, position: dict[str, Any], path: Path) -> None:
        """Fill in what a person may leave out of a position."""
        key, other = ("hands", "stacks") if "hands" in position else ("stacks", "hands")
        if other in position:
            raise RecordError(Text.BOTH_PHASES, self.line_of(path))
        seats, tag = len(self.document["players"]), key.removesuffix("s").title()
        position[key] = self._by_seat(position.get(key, {}), seats, (*path, key), tag)
        defaults: dict[str, Any] = {"phase": 1, "drawn": None, "must_draw": False}
        if key == "hands":
            table = position.get("table", [])
            holders = sum(map(bool, position["hands"]))
            defaults = {"phase": 2, "table": table, "played": len(table), "trick_size": holders}
        position.update(defaults | position)
