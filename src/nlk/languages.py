"""The texts that are translated. They live with the client, in ``web/lang``."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "hu", "ja")
WEB = Path(__file__).with_name("web")


def rules_text(language: str) -> str:
    """The rules, in Markdown."""
    return (WEB / "lang" / f"rules.{language}.md").read_text("utf-8")


@cache
def texts(language: str) -> dict[str, str]:
    return dict(json.loads((WEB / "lang" / f"{language}.json").read_bytes()))


@dataclass(frozen=True, slots=True)
class Words:
    """Call it with a text's key and its blanks."""

    language: str = "en"

    def __call__(self, key: str, **blanks: object) -> str:
        known = texts(self.language)
        singular = known.get(f"{key}.one") if blanks.get("count") == 1 else None
        return (singular or known[key]).format(**blanks)
