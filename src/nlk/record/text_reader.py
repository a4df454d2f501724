"""Read the text format into a document, noting the line that each part came from."""

import re
from typing import Any

from nlk.record.codes import Content, Text
from nlk.record.comments import ambiguous, check_hides_no_moves
from nlk.record.document import FORMAT_NAME
from nlk.record.fields import Path
from nlk.record.labels import read_label, without_list_punctuation
from nlk.record.punctuation import MOVE_WORD, as_typed, list_mark, tidy, typed_length, uncommented
from nlk.record.record import FORMAT_VERSION, MAX_DEALS, RecordError
from nlk.record.seats import Seats
from nlk.record.text_lines import TagLine, is_deal_line, match_tag, record_version, unnumbered
from nlk.record.text_lists import Cards, Numbers, SeatList, TypedList
from nlk.record.text_moves import STRANGER, Moves
from nlk.record.text_tags import DEAL_TAGS_V1, DEAL_TAGS_V2, HEADER_TAGS
from nlk.record.text_values import read_value
from nlk.rules.cards import MAX_PLAYERS
from nlk.rules.errors import NlkError, quote

_ANY_TAG = re.compile(r"([a-z]+(?:[ _][a-z]+)?) ?([0-9]{1,6})? ?:")
_HASH_NUMBER = re.compile(r"#[0-9]+\W*")
# A quick test, which spares the many lines of moves a closer look.
_MAY_BE_TAG = re.compile(
    "|".join(["(?<!draw)(?<!give):|deal", *(tag.split()[0] for tag in DEAL_TAGS_V2)])
)
# Where the tables of tags say only "number", but a player's name will do.
_TAKES_NAMES = {"dealer": "seat", "turn": "seat", "hints": "seats"}
_LISTS: dict[str, type[TypedList]] = {
    "cards": Cards,
    "moves": Moves,
    "numbers": Numbers,
    "seats": SeatList,
}


class TextReader:
    """Reads ``lines[first:]`` into ``document``."""

    def __init__(self, lines: list[str], first: int) -> None:
        version = record_version(lines[first]) or 0
        self.document: dict[str, Any] = {"format": FORMAT_NAME, "version": version, "deals": []}
        self._lines: dict[Path, int] = {(): first + 1}
        self._line_number = first + 1
        # The cards, moves or numbers that a line without a tag continues, and their path.
        self._open_list: tuple[TypedList, Path] | None = None
        self._deal_tags = DEAL_TAGS_V1 if version < 2 else DEAL_TAGS_V2
        self._seats = Seats({})
        self._bare_names: dict[int, str] = {}
        if version > FORMAT_VERSION:
            return  # Its tags may be unknown here, and the version is the better complaint.
        for self._line_number, line in enumerate(unnumbered(lines[first:])[1:], first + 2):
            try:
                self._read(line)
            except NlkError as error:
                raise RecordError(_quoting_as_typed(error, line), self._line_number) from None
        self._end_header()
        self._seat_players()
        for index, deal in enumerate(self.document["deals"]):
            if "position" in deal:
                self._fill_defaults(deal["position"], ("deals", index, "position"))

    def line_of(self, path: Path) -> int:
        while path not in self._lines:
            path = path[:-1]
        return self._lines[path]

    @property
    def _tags(self) -> dict[str, tuple[Path, str]]:
        return self._deal_tags if self.document["deals"] else HEADER_TAGS

    @property
    def _is_by_nlk(self) -> bool:
        """nlk always writes the rules' version, and first. People have no reason to."""
        return "rules_version" in self.document

    def _read(self, line: str) -> None:
        if not (words := tidy(line)):
            return
        if self._open_list and not _MAY_BE_TAG.search(words):
            self._extend(words, line, has_tag=False)
            return
        start, _ = list_mark(words)
        in_moves = self._open_list is not None and isinstance(self._open_list[0], Moves)
        is_mover = in_moves and (
            self._seats.has_name_at(words, start) or words.startswith("seat", start)
        )
        tag = match_tag(words, start, self._tags, self._seats)
        if number := _HASH_NUMBER.match(words, start):
            hidden = match_tag(words, number.end(), self._tags, self._seats)
            if hidden and hidden.has_colon:
                raise ambiguous(words[start:])
        if is_deal_line(words[start:]):
            self._begin_deal()
        elif tag and (tag.has_colon or not is_mover):
            self._tag(tag, words, line)
        elif in_moves and STRANGER.match(words, start):
            self._extend(words, line, has_tag=False)
        elif (other := _ANY_TAG.match(words, start)) and not (
            is_mover or (self.document["deals"] and re.match(rf"{MOVE_WORD}\b", other[1]))
        ):
            raise self._unknown_tag(other[1].replace("_", " "), other[2])
        elif self._open_list:
            self._extend(words, line, has_tag=False)
        elif any(map(str.isalnum, uncommented(words[start:]))):
            raise NlkError(Text.NO_TAG, text=quote(line.strip()))
        elif self.document["deals"] and "result" not in self.document["deals"][-1]:
            check_hides_no_moves(words[start:], self._seats)

    def _begin_deal(self) -> None:
        deals = self.document["deals"]
        if len(deals) == MAX_DEALS:
            raise NlkError(Content.TOO_MANY_DEALS, limit=MAX_DEALS)
        self._end_header()
        self._lines["deals", len(deals)] = self._line_number
        deals.append({})
        self._open_list = None

    def _end_header(self) -> None:
        if self._bare_names and not self._is_by_nlk:
            self.document["names"] |= without_list_punctuation(self._bare_names)
            self._seats, self._bare_names = Seats(self.document["names"]), {}

    def _unknown_tag(self, name: str, seat: str | None) -> NlkError:
        if (name if seat is None else f"{name} #") in self._deal_tags:
            return NlkError(Text.OUTSIDE_DEAL, tag=name.capitalize())
        known = ", ".join(tag.capitalize().replace("#", "N") for tag in self._tags)
        return NlkError(Text.UNKNOWN_TAG, tag=quote(name), known=known)

    def _tag(self, tag: TagLine, words: str, line: str) -> None:
        path, kind = self._tags[tag.key]
        kind = _TAKES_NAMES.get(tag.key, kind)
        path = path if tag.seat is None else (*path, tag.seat)
        deals = self.document["deals"]
        holder: dict[Any, Any] = deals[-1] if deals else self.document
        base: Path = ("deals", len(deals) - 1) if deals else ()
        for depth, step in enumerate(path[:-1], 1):
            holder = holder.setdefault(step, {})
            self._lines.setdefault(base + path[:depth], self._line_number)
        if path[-1] in holder:
            raise NlkError(Text.TAG_TWICE, tag=tag.key.capitalize().replace("#", str(tag.seat)))
        self._lines[base + path] = self._line_number
        self._open_list = None
        value = words[tag.end :].strip()
        if kind in _LISTS:
            self._open_list = _LISTS[kind](self._seats), base + path
            holder[path[-1]] = self._open_list[0].items
            self._extend(value, line, has_tag=True)
        elif kind == "label":
            # A label keeps its own spelling, so find where the tag ends in the line as typed.
            end = typed_length(line, tag.end)
            holder[path[-1]], is_quoted = read_label(line[end:], self._is_by_nlk)
            if tag.key == "seat #" and tag.seat is not None and tag.seat < MAX_PLAYERS:
                self._seats = Seats(holder)
                self._bare_names |= {} if is_quoted else {tag.seat: holder[tag.seat]}
        else:
            holder[path[-1]] = read_value(kind, value, self._seats)

    def _extend(self, words: str, line: str, has_tag: bool) -> None:
        assert self._open_list
        typed, path = self._open_list
        before = len(typed.items)
        typed.read(words, has_tag)
        if isinstance(typed, Moves) and len(typed.items) > before:
            typed.respell_stray_word(line)
        for index in range(before, len(typed.items)):
            self._lines[(*path, index)] = self._line_number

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


def _quoting_as_typed(error: NlkError, line: str) -> NlkError:
    """The readers quote tidy text, which the typist may not know again."""
    tidied = error.details.get("text", "")[1:-1]
    if (typed := as_typed(tidied, line)) == tidied:
        return error
    return NlkError(Text(error.code), **error.details | {"text": quote(typed)})
