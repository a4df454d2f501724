"""A house rule is declared once. Add one to a copy of nlk, and look for it everywhere."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nlk

ROOT = Path(__file__).parents[1]
LAST_RULE = '    take: Literal["bottom", "lowest"] = "bottom"\n'
NEW_RULE = '    first_lead: Literal["drawer", "dealer"] = "drawer"\n'
TEXTS = {
    "setting.first_lead": "The first to lead",
    "first_lead.drawer": "The last drawer",
    "first_lead.dealer": "The dealer",
}

SCRIPT = """
import json
from click.testing import CliRunner
from nlk import read_record
from nlk.cli import main
from nlk.record import position_to_json
from nlk.server.validation import INCOMING
from nlk.table import dealing, seating
from nlk.table.state import Sheet, Table
from tools.client_types import constants

def nlk(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False).output

nlk("play", "game.nlk", "--watch", "--bot", "greedy", "--first-lead", "dealer")
asked = INCOMING.validate_json('{"type": "configure", "settings": {"first_lead": "dealer"}}')
table = dealing.cut(dealing.new_round(seating.sit(Table("", Sheet(asked.settings)), "key", "A")))
print(json.dumps({
    "options": [nlk(command, "--help") for command in ("play", "arena", "selfplay")],
    "record": [open("game.nlk").read(), read_record("game.nlk").match.rules.first_lead],
    "replay": nlk("replay", "game.nlk", "--check", "--language", "en"),
    "table": position_to_json(table.deal.position)["rules"],
    "form": constants(),
}))
"""


def test_a_new_rule_gets_its_option_setting_tag_and_field_from_its_declaration(tmp_path):
    package = tmp_path / "nlk"
    shutil.copytree(Path(nlk.__file__).parent, package, ignore=shutil.ignore_patterns("*.npz"))
    declaration = package / "rules/house_rules.py"
    declaration.write_text(declaration.read_text().replace(LAST_RULE, LAST_RULE + NEW_RULE))
    (package / "languages/en/new.json").write_text(json.dumps(TEXTS))
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    found = json.loads(
        subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, env=env)
    )

    assert all("--first-lead [drawer|dealer]" in text for text in found["options"])
    text, value = found["record"]
    assert ("first lead: dealer" in text.lower(), value) == (True, "dealer")
    assert "the dealer" in found["replay"].lower()
    assert found["table"] == {"trick": "table", "take": "bottom", "first_lead": "dealer"}
    assert found["form"].count('"first_lead": ["drawer", "dealer"]') == 2
