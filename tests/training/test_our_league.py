import re
import shlex
from pathlib import Path

from nlk.cli.train import command
from nlk.engine.network.weights import load_weights
from nlk.training.plan import Plan

ROOT = Path(__file__).parents[2]


def test_the_manual_has_the_command_that_made_the_recipes_network():
    manual = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    [arguments] = re.findall(r"^nlk train (.*league/league\.toml.*)$", manual, re.MULTILINE)
    given = command.make_context("train", shlex.split(arguments)).params
    plan = Plan(**{name: given[name] for name in Plan.__dataclass_fields__})
    about = load_weights(ROOT / "league/recipe.npz").about
    assert about["command"] == plan.command
    assert about["budget"]["deals"] >= plan.deals
