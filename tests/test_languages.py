"""The catalogue is whole: nothing is missing, doubled or unused."""

import ast
import json
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

import nlk
from nlk.api.problems import RequestRefusal
from nlk.device.refusals import DeviceRefusal
from nlk.languages import LANGUAGES, browser_texts, rules_text, texts
from nlk.languages.plurals import categories
from nlk.review.judging import Grade
from nlk.review.mistakes import MistakeKind
from nlk.review.reasons import Kind
from nlk.rules import Ending
from nlk.rules.house_rules import CHOICES, PRESETS
from nlk.server.rejections import Rejection
from nlk.table.commands import Reaction
from nlk.table.refusals import TableRefusal
from nlk.table.settings import Level, Pace, Settings

PACKAGE = Path(nlk.__file__).parent
TEXTS = {name: texts(name) for name in LANGUAGES}
SCRIPTS = "\n".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.js"))
PYTHON = [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
PLURAL = re.compile(r"\.(zero|one|two|few|many)$")


def blanks(text):
    return set(re.findall(r"\{(\w+)\}", text))


def without_plurals(language):
    return {key: text for key, text in TEXTS[language].items() if not PLURAL.search(key)}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_every_text_with_the_same_blanks(language):
    ours, theirs = (
        {key: blanks(text) for key, text in without_plurals(name).items() if text}
        for name in ("en", language)
    )
    assert theirs == ours
    assert re.findall(r"^\d+\.", rules_text(language), re.M) == [f"{n}." for n in range(1, 17)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_variant_can_be_chosen_and_needs_no_blank_of_its_own(language):
    known = TEXTS[language]
    for key, text in known.items():
        if form := PLURAL.search(key):
            assert form[1] in categories(language), key
        if form or key.endswith(".you"):
            assert blanks(text) <= blanks(known[key.rpartition(".")[0]]), key


def test_an_english_plural_after_a_count_has_its_singular():
    plurals = [
        key for key, text in TEXTS["en"].items() if re.search(r"\{count\} [a-z ]*?\w\ws\b", text)
    ]
    # These counts are never 1: a turn timer's seconds, and more people than there are seats.
    assert {key for key in plurals if f"{key}.one" not in TEXTS["en"]} <= {
        "seconds",
        "cli.too_many_people",
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_given_twice_in_one_file_or_in_two(language):
    files = (PACKAGE / "languages" / language).glob("*.json")
    pairs = (json.loads(path.read_bytes(), object_pairs_hook=list) for path in files)
    counts = Counter(key for listed in pairs for key, _ in listed)
    assert [key for key, count in counts.items() if count > 1] == []


def test_every_text_that_the_client_names_is_sent_to_it():
    named = set(re.findall(r'\b(?:t|phrase)\(\s*"([\w.]+)"', SCRIPTS))
    assert len(named) > 100
    assert named - set(browser_texts("en")) == set()


def test_every_text_that_python_names_exists_and_gets_its_blanks():
    calls = [
        (argument.value, {keyword.arg for keyword in node.keywords})
        for node in PYTHON
        if isinstance(node, ast.Call)
        and re.search(r"words(\(\))?$|phrase$|_say$", ast.unparse(node.func))
        for argument in node.args[: 1 + ast.unparse(node.func).endswith("phrase")]
        if isinstance(argument, ast.Constant) and argument.value.islower()
    ]
    assert len(calls) > 60
    assert [key for key, given in calls if not blanks(TEXTS["en"][key]) <= given] == []


def test_every_text_is_used():
    """Its key is named in full, or a template such as ``suit.${…}`` makes it from a known word."""
    data = "\n".join(path.read_text("utf-8") for path in (PACKAGE / "web").rglob("*.json"))
    strings = {n.value for n in PYTHON if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    strings |= set(re.findall(r'"([\w.]+)"', SCRIPTS + data))
    templates = re.findall(r"`((?:[\w.]|\$\{[^`]*?\})+)`", SCRIPTS)
    templates += [ast.unparse(node)[2:-1] for node in PYTHON if isinstance(node, ast.JoinedStr)]
    shapes = {re.sub(r"\$?\{.*?\}", "*", template) for template in templates}
    shapes = {shape for shape in shapes if re.fullmatch(r"[\w.*]+", shape) and shape.strip("*.")}
    # A template that is all blanks would match any key. It is for the values of a setting.
    settings = json.loads((PACKAGE / "languages/en/settings.json").read_bytes())
    shapes |= {key.partition(".")[0] + ".*" for key in settings}
    patterns = [re.compile(re.escape(shape).replace(r"\*", r"(\w+)")) for shape in shapes]
    known = strings | set(re.findall(r"(\w+):", SCRIPTS)) | {*"JQKA", *"0123456789"}
    strings |= {key for family in FAMILIES for key in keys_of(family)}

    def is_used(key):
        matches = filter(None, (pattern.fullmatch(key) for pattern in patterns))
        return key in strings or any(known.issuperset(match.groups()) for match in matches)

    stems = {key.removesuffix(".you") for key in without_plurals("en")}
    assert not any(map(is_used, ["suit.cups", "no_such_text", "refused.for_no_reason"]))
    assert sorted(key for key in stems if not is_used(key)) == []


FAMILIES = {
    "refused": [*TableRefusal, *RequestRefusal, *Rejection, *DeviceRefusal],
    "reason": get_args(Kind),
    "grade": get_args(Grade),
    "mistake": get_args(MistakeKind),
    "ending": Ending,
    "level": get_args(Level),
    "pace": get_args(Pace),
    "reaction": get_args(Reaction),
    "setting": [*Settings.__dataclass_fields__, *CHOICES],
    "rules": PRESETS,
    **CHOICES,
}


def keys_of(family):
    return {f"{family}.{name}" for name in FAMILIES[family]}


@pytest.mark.parametrize("family", FAMILIES)
def test_everything_that_the_server_can_say_has_a_text(family):
    assert keys_of(family) - set(browser_texts("en")) == set()
