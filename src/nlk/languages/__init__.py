"""The one catalogue of all that a player reads, for the browser and the terminal alike.

Each language has a folder, with a JSON file for each subject and the rules in Markdown.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from nlk.languages.plurals import plural_category

LANGUAGES = ("en", "hu", "ja")
# A page loads only the parts that it needs. Every page has "front", which holds all other subjects.
PARTS = ("front", "game", "study")
_PART_OF_SUBJECT = {
    **dict.fromkeys(("coach", "group", "practice"), "game"),
    **dict.fromkeys(("history", "lessons", "progress", "review"), "study"),
    **dict.fromkeys(("analysis", "arena", "terminal"), "terminal"),
}
_FOLDER = Path(__file__).parent


def rules_text(language: str) -> str:
    """The rules, in Markdown."""
    return (_FOLDER / language / "rules.md").read_text("utf-8")


def texts(language: str) -> dict[str, str]:
    """Every text of a language, by its key."""
    return _read(language, *PARTS, "terminal")


def browser_texts(language: str, part: str | None = None) -> dict[str, str]:
    """The texts that the browser's client can show, or one of their ``PARTS``."""
    return _read(language, part) if part else _read(language, *PARTS)


@cache
def _read(language: str, *parts: str) -> dict[str, str]:
    files = sorted((_FOLDER / language).glob("*.json"))
    wanted = (path for path in files if _PART_OF_SUBJECT.get(path.stem, "front") in parts)
    return {key: text for path in wanted for key, text in json.loads(path.read_bytes()).items()}


class Explainable(Protocol):
    """An error that lists its reasons, as every ``NlkError`` does."""

    @property
    def reasons(self) -> Sequence[Mapping[str, Any]]: ...


@dataclass(frozen=True, slots=True)
class Words:
    """The texts of one language, with their blanks filled in.

    Examples:
        >>> words = Words("en")
        >>> words("cards", count=1), words("did.out", name="Anna"), words("did.out", you=True)
        ('1 card', 'Anna is out.', 'You are out.')
    """

    language: str = "en"

    @property
    def space(self) -> str:
        """What stands between two sentences. In Japanese that is nothing."""
        return "" if self.language == "ja" else " "

    @property
    def comma(self) -> str:
        """What stands between the items of a list."""
        return "、" if self.language == "ja" else ", "

    def __call__(self, key: str, /, *, you: bool = False, **blanks: object) -> str:
        """The text under ``key``, in the form that its subject and its blank ``count`` call for."""
        return self.template(key, you, blanks.get("count")).format(**blanks)

    def template(self, key: str, you: bool = False, count: object = None) -> str:
        """A text with its blanks still open.

        The first of these that exists is used: ``KEY.you.CATEGORY`` and ``KEY.you`` if ``you``,
        the reader, is the subject, then ``KEY.CATEGORY`` and ``KEY``. The category is ``count``'s.
        """
        known, category = texts(self.language), plural_category(self.language, count)
        stems = (f"{key}.you", key) if you else (key,)
        forms = (form for stem in stems for form in (f"{stem}.{category}", stem))
        return known[next((form for form in forms if form in known), key)]

    def sentences(self, *parts: str) -> str:
        """Sentences in a row. Empty ones are left out."""
        return self.space.join(filter(None, parts))

    def listing(self, items: Iterable[str]) -> str:
        return self.comma.join(items)

    def explain(self, error: Explainable) -> str:
        """An error in whole sentences, from its place to its cause."""
        return self.sentences(
            *(self(f"refused.{reason['code']}", **reason["details"]) for reason in error.reasons)
        )
