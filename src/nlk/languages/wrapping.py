"""Lines and columns for a terminal, where a Japanese character is two cells wide.

Click counts characters, and Rich breaks lines only at spaces, which Japanese does not use.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

# Japanese typesetting (kinsoku) keeps these from the start of a line, and those from its end.
_NEVER_FIRST = frozenset(
    "、。，．：；！？）」』・ー〜…ぁぃぅぇぉっゃゅょァィゥェォッャュョ ,.:;!?)]%"
)
_NEVER_LAST = frozenset("（「『([")
_NOTE = re.compile(r"[\[［][^\]］]{1,24}[\]］]")
_WIDEST_TERM = 30


def cell_width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    return sum(map(_width, text))


def line_starts(text: str, width: int) -> list[int]:
    """The offsets at which a paragraph must go on in a new line to fit the width."""
    starts, used = [], 0
    for start, end in pairwise([0, *_break_opportunities(text), len(text)]):
        if used and used + cell_width(text[start:end].rstrip(" ")) > width:
            starts.append(start)
            used = 0
        for at in range(start, end):
            if used and used + _width(text[at]) > width and text[at] != " ":
                starts.append(at)  # A word that is longer than a line.
                used = 0
            used += _width(text[at])
    return starts


def wrap(text: str, width: int) -> list[str]:
    """The text as lines that fit the width. Its own line breaks stay.

    Examples:
        >>> wrap("山札から1枚引きます。", 20)
        ['山札から1枚引きま', 'す。']
    """
    return [
        paragraph[start:end].rstrip(" ")
        for paragraph in text.split("\n")
        for start, end in pairwise([0, *line_starts(paragraph, width), len(paragraph)])
    ]


def two_columns(rows: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    """Terms with their meanings beside them. A very long term has a line to itself."""
    widths = [cell_width(term) for term, _ in rows]
    indent = max((n for n in widths if n <= min(_WIDEST_TERM, width // 2)), default=0) + 2
    for (term, meaning), term_width in zip(rows, widths, strict=True):
        lines = wrap(meaning, width - indent)
        fits = term_width + 2 <= indent
        yield term + " " * (indent - term_width) + lines.pop(0) if fits else term
        yield from (" " * indent + line for line in lines)


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _break_opportunities(text: str) -> Iterator[int]:
    # A short note in square brackets, such as an option's default, is kept whole.
    notes = {at for note in _NOTE.finditer(text) for at in range(note.start() + 1, note.end())}
    for at, (before, after) in enumerate(pairwise(text), 1):
        if at in notes or after in _NEVER_FIRST or before in _NEVER_LAST or not _width(after):
            continue
        # A number stays with its counter, as in 3枚.
        if before == " " or (2 in (_width(before), _width(after)) and not before.isdigit()):
            yield at
