"""What a typed line means, in the player's language or in English.

The catalogue's text ``typed.draw`` lists the words for drawing, the usual one first, and so on.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from nlk.languages import Words
from nlk.record.typed import plain, typed_move
from nlk.rules import BadSetup, Collecting, Give, Move, NlkError, View
from nlk.rules.errors import quote
from nlk.terminal.codes import Typing

# The meanings that are understood at the same prompt, and so may not share a word.
MOVES = ("draw", "keep", "give", "take", "play")
AT_THE_TABLE = (*MOVES, "cut", "hint", "undo", "concede", "help", "quit", "yes", "no")
IN_A_REPLAY = ("back", "end", "next", "quit")

_TO_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}


@lru_cache(maxsize=512)
def fold(text: str) -> str:
    """The text without what typists vary: case, width, accents, and the choice of kana."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", plain(text)))
    return unicodedata.normalize("NFC", letters).translate(_TO_HIRAGANA).rstrip("。")


def usual_word(meaning: str, words: Words) -> str:
    """The word to show in a menu."""
    return words(f"typed.{meaning}").split(", ")[0]


def _without_card(typed: str, view: View) -> str:
    """The line without the card that would be kept, given or taken."""
    position = view.position
    card = position.card_to_give if isinstance(position, Collecting) else position.card_to_take
    return re.sub(rf"(?<![a-z0-9]){plain(card.face)}(?![a-z])を?", "", typed) if card else typed


class Vocabulary:
    """Reads the commands and moves of one language, and always those of English too."""

    def __init__(self, words: Words) -> None:
        self._spellings: dict[str, set[str]] = {}
        languages = (words, Words("en"))
        for meaning in (*AT_THE_TABLE, *IN_A_REPLAY, "particles"):
            listed = ", ".join(language(f"typed.{meaning}") for language in languages)
            self._spellings[meaning] = set(map(fold, listed.split(", ")))
        self._card_letters = {
            fold(language(f"{kind}.{letter}")): letter
            for language in languages
            for kind, letters in (("rank", "JQKA"), ("suit", "cdhs"))
            for letter in letters
        }

    def spellings(self, meaning: str) -> set[str]:
        """Every word that has this meaning, folded."""
        return self._spellings[meaning]

    def meaning(self, typed: str, among: Iterable[str] = AT_THE_TABLE) -> str | None:
        """What a line means if it is one word."""
        return next((meaning for meaning in among if fold(typed) in self.spellings(meaning)), None)

    def object_of(self, verb: str, typed: str) -> str | None:
        """What goes with a verb, as the 2 of ``give to 2`` and ``2に渡す``. ``None`` without it."""
        line = fold(typed)
        for word in sorted(self.spellings(verb), key=len, reverse=True):
            # A word in Latin letters must end where it seems to: "g" is not the start of "go".
            pattern = rf"{word}(?![a-z])(.*)" if word.isascii() else rf"{word}(.*)|(.*){word}"
            if match := re.fullmatch(pattern, line):
                return (match[match.lastindex or 1]).strip(": ")
        return None

    def is_move(self, typed: str) -> bool:
        """Whether a line is worded as a move, whatever the position."""
        return self.object_of("give", typed) is not None or self._fixed_move(typed) is not None

    def read_move(self, typed: str, view: View, names: Sequence[str]) -> Move:
        """The move that a player means. Whether it is legal is for the rules to say."""
        legal = view.legal_moves()
        gives = [move for move in legal if isinstance(move, Give)]
        if not typed:
            if len(legal) > 1:
                raise NlkError(Typing.SEVERAL_MOVES)
            return legal[0]
        if gives and re.fullmatch("[0-9]", typed):
            return Give(int(typed))
        if move := self._fixed_move(typed):
            return move
        # The screen's own wording names the card, as in "take 7♥" and "9♥をAnnaに渡す".
        line = _without_card(typed, view)
        if meaning := self.meaning(self._without_particles(line), ("keep", "take")):
            return typed_move(meaning)
        target = self.object_of("give", line)
        if target:
            return Give(self._seat(target, typed, names))
        if target is not None:
            if len(gives) != 1:
                raise NlkError(Typing.WHICH_SEAT if gives else Typing.NO_STACK_FITS)
            return gives[0]
        raise NlkError(Typing.NOT_UNDERSTOOD, text=quote(typed))

    def read_cut(self, typed: str) -> int | None:
        """How many cards to lift, or ``None`` to leave that to chance."""
        if self.meaning(typed) == "no":
            return 0
        if not typed or self.meaning(typed) in ("yes", "cut"):
            return None
        number = self._without_particles(self.object_of("cut", typed) or fold(typed))
        if not re.fullmatch("-?[0-9]+", number):
            raise NlkError(Typing.NOT_A_CUT, text=quote(typed))
        return int(number)

    def _fixed_move(self, typed: str) -> Move | None:
        """A move that reads the same in every position: any but a give."""
        card = self._without_particles(self.object_of("play", typed) or fold(typed))
        for name, letter in self._card_letters.items():
            card = card.replace(name, letter)
        try:
            return typed_move(self.meaning(typed, MOVES) or card)
        except BadSetup:
            return None

    def _without_particles(self, text: str) -> str:
        for word in self.spellings("particles"):
            text = re.sub(rf"\b{word}\b" if word.isascii() else word, " ", text)
        return text.strip()

    def _seat(self, target: str, typed: str, names: Sequence[str]) -> int:
        bare, folded = self._without_particles(target), list(map(fold, names))
        if re.fullmatch("[0-9]+", bare):
            return int(bare)
        # From the strictest reading to the loosest. The last allows an ending, as in Bélának.
        for matches in (
            [
                name in (target, bare) and plain(names[at]) in typed
                for at, name in enumerate(folded)
            ],
            [name in (target, bare) for name in folded],
            [name.startswith(bare or target) for name in folded],
            [re.fullmatch(rf"{re.escape(name)}(-?n[ae]k|さん)?[にへ]?", target) for name in folded],
        ):
            if len(seats := [seat for seat, found in enumerate(matches) if found]) == 1:
                return seats[0]
        raise NlkError(Typing.UNCLEAR_PLAYER, text=quote(target if bare == target else typed))
