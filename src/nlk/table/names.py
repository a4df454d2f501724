"""Names that can be seen, and told apart from their neighbours'."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count

from nlk.record.record import check_label
from nlk.rules import BadSetup
from nlk.table.refusals import MAX_NAME, MAX_TABLE_NAME, Refused, TableRefusal

# Fox, owl, bear, squirrel, otter, stork, lynx, badger and wolf.
BOT_NAMES = ("Róka", "Bagoly", "Medve", "Mókus", "Vidra", "Gólya", "Hiúz", "Borz", "Farkas")

# Letters and signs by their category, which are drawn as a gap: Hangul fillers, blank Braille, and
# the like.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159]")
# Marks that are not drawn, mostly variation selectors.
_UNSEEN_MARKS = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U00016fe4\U000e0100-\U000e01ef]"
)
# A letter, and those that are drawn like it. They are the common cases of Unicode's "confusables",
# of which the standard library has no table: Cyrillic, Greek, Armenian, Cherokee and Lisu beside
# Latin, and kanji beside katakana.
_LOOK_ALIKES = {
    "a": "АаΑαɑᎪꓮ",
    "b": "ВΒЬᏴꓐ",
    "c": "СсϹϲᏟꓚ",
    "d": "ԁᎠꓓ",
    "e": "ЕеΕҽᎬꓰ",
    "f": "Ϝꓝ",
    "g": "ɡԌցᏀꓖ",
    "h": "НΗһҺհᎻꓧ",
    "i": "ІіΙιıɩӀᎥꓲ",
    "j": "ЈјϳͿȷᎫꓙ",
    "k": "КкΚκᏦꓗ",
    "l": "1|ǀӏᏞꓡ",
    "m": "МмΜᎷꓟ",
    "n": "Νոꓠ",
    "o": "0ОоΟοՕօ〇ꓳ",
    "p": "РрΡρᏢꓑ",
    "q": "Ԛԛզ",
    "r": "Ꭱꓣ",
    "s": "ЅѕՏᏚꓢ",
    "t": "ТтΤᎢꓔ",
    "u": "υսՍꓴ",
    "v": "νѴѵᏙꓦ",
    "w": "ԜԝᎳꓪ",
    "x": "ХхΧχ×ꓫ",
    "y": "УуΥγҮүᎩꓬ",
    "z": "ΖᏃꓜ",
    "-": "‐‒–—―−ー一",
    "'": "‘’ʼ`",
    **dict(zip("エオカタトニハロチヘベペリ", "工才力夕卜二八口千へべぺり", strict=True)),
}
_TO_LATIN = {ord(twin): letter for letter, twins in _LOOK_ALIKES.items() for twin in twins}
_STYLED_LATIN = re.compile("LATIN (?:LETTER SMALL CAPITAL|SMALL CAPITAL LETTER) ([A-Z])")


def clean(name: str, limit: int = MAX_NAME) -> str:
    """A name as it is kept. Raises :class:`Refused` if it is too long, unsafe or shows nothing."""
    name = " ".join(_BLANKS.sub(" ", unicodedata.normalize("NFC", name)).split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise Refused(TableRefusal.BAD_NAME)
    try:
        return check_label(name, limit)
    except BadSetup:
        raise Refused(TableRefusal.BAD_NAME) from None


def for_table(name: str) -> str:
    """A table's name as it is kept. It may have none."""
    try:
        return clean(name, MAX_TABLE_NAME) if name.strip() else ""
    except Refused:
        raise Refused(TableRefusal.BAD_TABLE_NAME) from None


def look_alike(one: str, other: str) -> bool:
    """Whether they differ only in case, width, spacing, unseen characters or the letters' script.

    A capital I is both an i in another case and the twin of an l, so there are two readings. With
    only one, Ili and Lil would be the same name.
    """
    if one.casefold() == other.casefold():
        return True
    return any(_skeleton(one, capital_i) == _skeleton(other, capital_i) for capital_i in "il")


def read_alike(one: str, other: str) -> bool:
    """Whether they look alike once accents are dropped, as on a keyboard that lacks them."""
    return look_alike(_without_accents(one), _without_accents(other))


def numbered_if_taken(name: str, others: Sequence[str]) -> str:
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    tries = (name[: MAX_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(attempt for attempt in tries if not _is_taken(attempt, others))


def names_for_bots(number: int, people: Sequence[str], wanted: Sequence[str] = ()) -> list[str]:
    """The ``wanted`` names first. One that is taken gives way to a spare, in its place."""
    chosen: list[str] = []
    for index in range(number):
        taken = [*people, *chosen]
        spares = (name for name in BOT_NAMES if not _is_taken(name, [*taken, *wanted]))
        if index < len(wanted) and not _is_taken(wanted[index], taken):
            chosen.append(wanted[index])
        else:
            chosen.append(next(spares, None) or numbered_if_taken(BOT_NAMES[0], taken))
    return chosen


def _is_taken(name: str, others: Iterable[str]) -> bool:
    return any(look_alike(name, other) for other in others)


@lru_cache(maxsize=4096)
def _skeleton(name: str, capital_i: str) -> str:
    # Twins go first too, as normalizing turns some of them into letters that look different.
    twins = _TO_LATIN | dict.fromkeys(map(ord, "IІΙӀꓲ"), capital_i)
    letters = unicodedata.normalize("NFKD", _BLANKS.sub("", name).translate(twins))
    letters = _UNSEEN_MARKS.sub("", letters).translate(twins).casefold().translate(twins)
    seen = (letter for letter in letters if unicodedata.category(letter)[0] not in "CZ")
    return "".join(map(_unstyled, seen)).replace("rn", "m").replace("vv", "w")


def _unstyled(letter: str) -> str:
    styled = _STYLED_LATIN.fullmatch(unicodedata.name(letter, ""))
    return styled[1].lower() if styled else letter


def _without_accents(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
