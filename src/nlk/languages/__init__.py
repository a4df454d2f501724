"""The one catalogue of all that a player reads, for the browser and the terminal alike.

Each language has a folder, with a JSON file for each subject and the rules in Markdown.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "hu", "ja")
_FOLDER = Path(__file__).parent


def rules_text(language: str) -> str:
    """The rules, in Markdown."""
    return (_FOLDER / language / "rules.md").read_text("utf-8")


@cache
def texts(language: str, without: str | None = None) -> dict[str, str]:
    """Every text of a language by its key, but for those of the subject named in ``without``."""
    files = (path for path in sorted((_FOLDER / language).glob("*.json")) if path.stem != without)
    return {key: text for path in files for key, text in json.loads(path.read_bytes()).items()}


def browser_texts(language: str) -> dict[str, str]:
    """The share of the catalogue that the browser's client loads."""
    return texts(language, without="terminal")


@dataclass(frozen=True, slots=True)
class Words:
    """Call it with a text's key and its blanks."""

    language: str = "en"

    def __call__(self, key: str, **blanks: object) -> str:
        known = texts(self.language)
        singular = known.get(f"{key}.one") if blanks.get("count") == 1 else None
        return (singular or known[key]).format(**blanks)
