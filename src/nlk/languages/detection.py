"""The language that the user's environment or system asks for."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from nlk.languages import LANGUAGES

# Locales that are known by a name, and those that ask for no translation at all.
_ALIASES = {"c": "en", "posix": "en", "english": "en", "hungarian": "hu", "japanese": "ja"}


def detect_language(environment: Mapping[str, str] = os.environ) -> str:
    """The first of the user's languages that the catalogue has, or else English.

    ``LANGUAGE`` lists them with colons. After those comes the locale, which is the first of
    ``LC_ALL``, ``LC_MESSAGES`` and ``LANG`` that is not empty, or else the system's own setting.

    Examples:
        >>> detect_language({"LANGUAGE": "de:hu:en", "LANG": "ja_JP.UTF-8"})
        'hu'
    """
    stems = (re.split("[-_.@]", tag.strip().lower())[0] for tag in _preferences(environment))
    languages = (_ALIASES.get(stem, stem) for stem in stems)
    return next((language for language in languages if language in LANGUAGES), "en")


def _preferences(environment: Mapping[str, str]) -> Iterator[str]:
    yield from environment.get("LANGUAGE", "").split(":")
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if locale := environment.get(name, "").strip():
            yield locale
            return
    yield from _system_languages()


def _system_languages() -> list[str]:
    """Windows and macOS keep the language outside the environment. Other systems do not."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        try:
            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(map(str, plistlib.loads(settings.read_bytes())["AppleLanguages"]))
        except Exception:  # However the file is missing or damaged, English will do.
            return []
    return []
