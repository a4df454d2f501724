"""Keep users' names as text in a CSV file."""

import re
import unicodedata

_MONTH = "jan|feb|m[aá]r|[aá]pr|m[aá][yj]|j[uú][nl]|aug|sz?ep|o[ck]t|nov|dec"
_TRUTH_OR_DATE = re.compile(rf"true|false|igaz|hamis|(?:{_MONTH})\w*\W*\d.*")


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula or a value.

    Where a spreadsheet splits lines at semicolons, what follows one begins a cell too.
    """
    return ";".join(f"'{part}" if _may_be_converted(part) else part for part in name.split(";"))


def _may_be_converted(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text).strip().casefold()
    if not text:
        return False
    starts_as_text = text[0].isalpha() or unicodedata.category(text[0]) == "So"  # Or an emoji.
    return not starts_as_text or bool(_TRUTH_OR_DATE.fullmatch(text))
