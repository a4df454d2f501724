import re
from typing import get_args

import pytest

from nlk.languages import LANGUAGES, rules_text, texts
from nlk.review.judging import Grade
from nlk.review.reasons import Kind
from nlk.rules import Ending, Refusal
from nlk.rules.codes import Flaw
from nlk.server.rejections import Rejection
from nlk.table.commands import Reaction
from nlk.table.refusals import TableRefusal
from nlk.table.settings import Level, Pace, Settings
from nlk.web import WEB

TEXTS = {name: texts(name) for name in LANGUAGES}
SCRIPTS = "\n".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))


def blanks(language):
    plain = ((key, text) for key, text in TEXTS[language].items() if not key.endswith(".one"))
    return {key: set(re.findall(r"\{\w+\}", text)) for key, text in plain if text}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_every_text_with_the_same_blanks(language):
    assert blanks(language) == blanks("en")
    assert re.findall(r"^\d+\.", rules_text(language), re.M) == [f"{n}." for n in range(1, 17)]


def test_every_text_that_the_client_names_exists():
    named = set(re.findall(r'\b(?:t|phrase)\(\s*"([\w.]+)"', SCRIPTS))
    assert len(named) > 100
    assert named - set(TEXTS["en"]) == set()


def test_everything_that_the_server_can_say_has_a_text():
    families = {
        "refused": [*Refusal, *TableRefusal, *Rejection, *Flaw],
        "reason": get_args(Kind),
        "grade": get_args(Grade),
        "ending": Ending,
        "level": get_args(Level),
        "pace": get_args(Pace),
        "reaction": get_args(Reaction),
        "setting": Settings.__dataclass_fields__,
    }
    keys = {f"{family}.{name}" for family, names in families.items() for name in names}
    assert keys - set(TEXTS["en"]) == set()
