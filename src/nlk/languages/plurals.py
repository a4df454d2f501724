"""Which plural form a number takes, by the cardinal rules of the Unicode CLDR."""

import re
from collections.abc import Callable

# Each language's categories besides "other", as tests of the digits before and after the point.
_RULES: dict[str, dict[str, Callable[[int, str], bool]]] = {
    "en": {"one": lambda whole, fraction: whole == 1 and not fraction},  # i = 1 and v = 0
    "hu": {"one": lambda whole, fraction: whole == 1 and not fraction.strip("0")},  # n = 1
    "ja": {},
}
_NUMERAL = re.compile(r"[-+−]?([0-9]+)(?:[.,]([0-9]+))?")


def categories(language: str) -> tuple[str, ...]:
    """The plural categories that a language has besides "other"."""
    return tuple(_RULES[language])


def plural_category(language: str, count: object) -> str:
    """The category of a number, or of a numeral without grouping. Its shown decimals matter.

    Examples:
        >>> [plural_category("en", count) for count in (1, "-1", "1.0", 2)]
        ['one', 'one', 'other', 'other']
    """
    # A float shows no decimals that it lacks, as in the browser, where 1.0 is 1.
    numeral = _NUMERAL.fullmatch(f"{count:g}" if isinstance(count, float) else str(count))
    if numeral:
        for category, applies in _RULES[language].items():
            if applies(int(numeral[1]), numeral[2] or ""):
                return category
    return "other"
