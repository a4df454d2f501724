"""Seats in the text format, given by number or by their player's name."""

import re
from collections.abc import Mapping

from nlk.record.codes import Text
from nlk.record.punctuation import MOVE_WORD, tidy
from nlk.record.record import MAX_NAME
from nlk.rules import NlkError
from nlk.rules.cards import MAX_PLAYERS
from nlk.rules.errors import quote

_NUMBER = re.compile(r"(?:seat ?)?([0-9]{1,6})(?!\w|\.[0-9]+(?!\w|\.))")
# What may follow a seat. Where a longer name goes on like this, it can be read in two ways.
_GOES_ON = re.compile(rf" ?[:#]|\W*(?:$|{MOVE_WORD}\b|loses|concedes)")


class Seats:
    """Finds a seat in tidy text. A seat's number means that seat, whatever anyone is called."""

    def __init__(self, names: Mapping[int, str]) -> None:
        # What is beyond these limits is refused later, and must not cost time before that.
        self._names = {s: name[:MAX_NAME] for s, name in names.items() if s < MAX_PLAYERS}
        self._by_name: dict[str, list[int]] = {}
        for seat, name in sorted(self._names.items()):
            if typed := tidy(name):
                self._by_name.setdefault(typed, []).append(seat)
        longest_first = "|".join(map(re.escape, sorted(self._by_name, key=len, reverse=True)))
        name = f"({longest_first or '(?!)'})"
        self._bare = re.compile(rf"{name}(?:(?!\w)|(?<!\w))")
        self._quoted = re.compile(rf'" ?{name} ?"')

    def at(self, words: str, start: int) -> tuple[int, int] | None:
        """The seat that is given at ``start``, and where it ends."""
        number, name = _NUMBER.match(words, start), self._name_at(words, start)
        if number and not (name and self._outweighs(name, number)):
            return int(number[1]), number.end()
        return self.named_at(words, start)

    def named_at(self, words: str, start: int) -> tuple[int, int] | None:
        """The same for a name alone, which may be quoted. The longest one counts."""
        if name := self._name_at(words, start):
            for shorter in self._by_name:
                is_part = name != shorter and name.startswith(shorter + " ")
                if is_part and re.match(rf"{MOVE_WORD}\b", name[len(shorter) + 1 :]):
                    raise NlkError(Text.NAME_UNCLEAR, text=quote(name))
            return self._seat_of(name), start + len(name)
        quoted = self._quoted.match(words, start)
        return (self._seat_of(quoted[1]), quoted.end()) if quoted else None

    def has_name_at(self, words: str, start: int) -> bool:
        return bool(self._name_at(words, start))

    def end_of_name(self, words: str, start: int) -> int | None:
        name = self._name_at(words, start)
        return start + len(name) if name else None

    def unknown(self, text: str) -> NlkError:
        """The error for something that is given as a seat, and is none."""
        if not any(map(str.isalpha, text)):
            return NlkError(Text.NO_NUMBER, text=quote(text))
        known = ", ".join(map(quote, self._names.values()))
        return NlkError(Text.NO_PLAYER, text=quote(text), known=known)

    def _name_at(self, words: str, start: int) -> str | None:
        found = self._bare.match(words, start)
        return found[1] if found else None

    def _outweighs(self, name: str, number: re.Match[str]) -> bool:
        """Whether a name that begins with a number is meant, as ``2 Fast`` and ``007`` are."""
        if not _GOES_ON.match(name, len(number[0])):
            return True
        # Among players called 1, 2, 3 and 4, the 4 must not be a name while the others are seats.
        numbers = filter(None, map(_NUMBER.fullmatch, self._by_name))
        seats = set(map(str, range(MAX_PLAYERS)))
        return name == number[0] and not any(found[1] in seats for found in numbers)

    def _seat_of(self, name: str) -> int:
        first, *others = self._by_name[name]
        if others:
            seats = ", ".join(map(str, self._by_name[name]))
            raise NlkError(Text.NAME_SHARED, name=quote(self._names[first]), seats=seats)
        return first
