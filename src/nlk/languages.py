"""The texts that are translated. They live with the client, in ``web/lang``."""

from pathlib import Path

LANGUAGES = ("en", "hu", "ja")
WEB = Path(__file__).with_name("web")


def rules_text(language: str) -> str:
    """The rules, in Markdown."""
    return (WEB / "lang" / f"rules.{language}.md").read_text("utf-8")
