"""How a language and the form of a text are chosen, and how lines are laid out."""

import json
import plistlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from nlk.languages import LANGUAGES, Words, rules_text
from nlk.languages.detection import detect_language
from nlk.languages.plurals import categories, plural_category
from nlk.languages.wrapping import two_columns, wrap


def test_plural_categories_are_those_of_the_cldr():
    numerals = ["0", "1", "2", "11", "21", "101", "-1", "+1", "0.1", "1.0", "1.00", "1.5", "2.0"]
    script = f"""console.log(JSON.stringify({list(LANGUAGES)}.map((language) => [
      new Intl.PluralRules(language).resolvedOptions().pluralCategories.sort(),
      {numerals}.map((numeral) => new Intl.PluralRules(language, {{
        minimumFractionDigits: numeral.split(".")[1]?.length }}).select(Number(numeral)))])))"""
    done = subprocess.run(["node", "-e", script], capture_output=True, check=True)
    assert json.loads(done.stdout) == [
        [sorted([*categories(name), "other"]), [plural_category(name, n) for n in numerals]]
        for name in LANGUAGES
    ]


def test_a_figure_of_one_is_singular():
    said = [Words()("review.better", move="Draw", count=n) for n in (1, "1", "1.0", "12")]
    assert [text.split("by ")[1] for text in said] == [
        "1 point.",
        "1 point.",
        "1.0 points.",
        "12 points.",
    ]
    assert Words()("review.draw", name="Anna", count="−1").endswith("−1 point.")


def test_the_person_is_chosen_before_the_number(monkeypatch):
    forms = {key: key for key in ("k.you.one", "k.you", "k.one", "k")}
    monkeypatch.setattr("nlk.languages.texts", lambda _: forms)
    assert [Words()("k", count=1), Words()("k", you=True, count=2)] == ["k.one", "k.you"]
    for expected in list(forms):
        assert Words()("k", you=True, count=1) == forms.pop(expected)


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({"LANG": "hu_HU.UTF-8"}, "hu"),
        ({"LANG": "hu_HU", "LC_MESSAGES": "ja_JP.eucJP"}, "ja"),
        ({"LC_MESSAGES": "ja", "LC_ALL": "hu_HU@euro"}, "hu"),
        ({"LC_ALL": "hu", "LANGUAGE": "de:ja:hu"}, "ja"),
        ({"LANGUAGE": "en_GB:ja", "LANG": "ja"}, "en"),
        ({"LANGUAGE": "de::fr", "LANG": "ja-JP"}, "ja"),
        ({"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": " ", "LANG": "Hungarian_Hungary"}, "hu"),
        ({"LANGUAGE": "C:ja"}, "en"),
        ({"LC_ALL": "C.UTF-8", "LANG": "ja_JP"}, "en"),
        ({"LC_ALL": "POSIX", "LANG": "ja_JP"}, "en"),
        ({"LC_ALL": "de_DE", "LANG": "ja_JP"}, "en"),
        ({"LANG": "jam_JM"}, "en"),
    ],
)
def test_the_language_comes_from_the_environment(environment, language):
    assert detect_language(environment) == language


def test_else_the_language_comes_from_the_system(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert detect_language({}) == "en"
    settings = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    settings.parent.mkdir(parents=True)
    settings.write_bytes(
        plistlib.dumps({"AppleLanguages": ["de-DE", "ja-JP"]}, fmt=plistlib.FMT_BINARY)
    )
    assert (detect_language({}), detect_language({"LANG": "C"})) == ("ja", "en")

    monkeypatch.setattr(sys, "platform", "win32")
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x040E)
    monkeypatch.setitem(
        sys.modules, "ctypes", SimpleNamespace(windll=SimpleNamespace(kernel32=kernel))
    )
    assert detect_language({}) == "hu"


@pytest.mark.parametrize("width", [11, 40, 79])
@pytest.mark.parametrize("language", LANGUAGES)
def test_wrapped_lines_fit_and_lose_nothing(language, width):
    text = rules_text(language)
    lines = wrap(text, width)
    assert max(map(cell_len, lines)) <= width
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert not [
        line for line in lines if line.startswith(("。", "、", "）")) or line.endswith("（")
    ]


def test_columns_are_aligned_by_cells():
    rows = [("前半", "引く、残す、渡す"), ("Any", "go on")]
    assert list(two_columns(rows, 18)) == ["前半  引く、残す、", "      渡す", "Any   go on"]
