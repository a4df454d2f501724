"""The ways in which the library says no."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from nlk.compat import TypedDict
from nlk.rules.codes import Code, Flaw, Refusal

# Control characters but for the tab and the newline, marks that turn a line round, and the lone
# surrogates that stand for stray bytes in a file's name.
_UNPRINTABLE = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Reason(TypedDict):
    """A place or a cause. ``details`` fills the blanks of the text ``refused.CODE``."""

    code: str
    details: dict[str, str]


class NlkError(ValueError):
    """Bad input of any kind. ``str(error)`` is English, and fit to show to a player.

    ``code``, ``details`` and ``reasons`` say the same for programs and for translations. An error
    that was made from a bare message has the code ``bad_input`` and the one detail ``reason``.

    Args:
        *args: A message, a code, or another error whose reasons this one takes over.
        **details: With a code, the values of its blanks.

    Examples:
        >>> from nlk import Card
        >>> try:
        ...     Card.parse("1h")
        ... except NlkError as error:
        ...     print(error, error.reasons, sep="\\n")
        '1h' is not a card (write cards like 7h or Ts)
        [{'code': 'not_a_card', 'details': {'text': "'1h'"}}]
    """

    _reasons: tuple[Reason, ...] = ()

    def __init__(self, *args: object, **details: object) -> None:
        match args:
            case [Code() as code]:
                self._reasons = (reason(code, **details),)
                args = (code.english.format(**details),)
            case [NlkError() as cause]:
                self._reasons = tuple(cause.reasons)
        super().__init__(*args)

    @property
    def reasons(self) -> list[Reason]:
        """The error from its place to its cause, each part as ``{"code": …, "details": …}``.

        A bad move in a record has three: the line, the deal and move, and the rule that it breaks.
        """
        return list(self._reasons) or [reason("bad_input", reason=self)]

    @cached_property
    def code(self) -> str:
        """The cause's stable name, such as ``does_not_beat``."""
        return self.reasons[-1]["code"]

    @cached_property
    def details(self) -> dict[str, str]:
        """The cause's particulars, such as the cards, as strings that need no translation."""
        return self.reasons[-1]["details"]


def reason(code: str, /, **details: object) -> Reason:
    """A code and its details, in plain strings."""
    details.pop("english", None)
    return {"code": str(code), "details": {name: str(value) for name, value in details.items()}}


def located(cause: NlkError, place: Code, /, **details: object) -> NlkError:
    """An error that names a place, and then says all that ``cause`` does."""
    error = NlkError(f"{place.english.format(**details)}{cause}")
    error._reasons = (reason(place, **details), *cause.reasons)
    return error


class BadSetup(NlkError):
    """A card, move, deck, position, house rule or name that cannot exist."""


class RuleViolation(NlkError):
    """A move or a position that breaks a rule of the game. It is always made from a code.

    Attributes:
        words: The English message of each code that this kind of error may have.
    """

    words: ClassVar[Mapping[Any, str]]

    def __init__(self, code: StrEnum, **details: object) -> None:
        super().__init__()
        self.args = (code,)
        self.code = code
        self.details = reason(code, **details)["details"]

    @property
    def reasons(self) -> list[Reason]:
        """The one reason: this error's code and details."""
        return [reason(self.code, **self.details)]

    def __str__(self) -> str:
        return self.words[self.code].format(**self.details)


class Impossible(BadSetup, RuleViolation):
    """Real cards in a position that no play leads to. Its ``code`` is a :class:`Flaw`."""

    words: ClassVar = {code: code.english for code in Flaw}


class IllegalMove(RuleViolation):
    """A move that the rules refuse. Nothing has changed.

    Args:
        code: The :class:`Refusal` that says why.
        **details: The cards or the seat that its message names.

    Examples:
        >>> error = IllegalMove(Refusal.DOES_NOT_BEAT, card="9♣", top="J♣")
        >>> str(error), error.code == "does_not_beat", error.details["top"]
        ('9♣ does not beat J♣', True, 'J♣')
    """

    words: ClassVar = {code: code.english for code in Refusal}


def quote(text: object, limit: int = 40) -> str:
    """Someone's text, or any other value, made short and harmless for an error message."""
    if isinstance(text, str):
        return repr(text if len(text) <= limit else text[:limit] + "…")
    shown = " ".join(repr(text).split())
    return shown if len(shown) <= limit else shown[:limit] + "…"


def printable(text: object) -> str:
    r"""Text in which whatever would steer a terminal is spelled out. Newlines and tabs stay.

    Examples:
        >>> print(printable("Béla\x1b[2J.nlk"))
        Béla\x1b[2J.nlk
    """
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def count(number: int, noun: str) -> str:
    """A number with its English noun, as in "1 deal" and "2 deals"."""
    return f"{number} {noun}{'s' * (number != 1)}"
