import re
import shlex
from pathlib import Path

from nlk.cli.train import command
from nlk.engine.network.weights import load_weights
from nlk.training.league import read_league, training_members
from nlk.training.plan import Plan

ROOT = Path(__file__).parents[2]
LEAGUE = ROOT / "league/league.toml"


def test_the_manual_has_the_commands_that_made_the_bundled_network():
    manual = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    [(training, blending)] = re.findall(r"^nlk train (.*)\nnlk blend (.*)$", manual, re.MULTILINE)
    given = command.make_context("train", shlex.split(training)).params
    plan = Plan(**{name: given[name] for name in Plan.__dataclass_fields__})
    target, *parts = map(Path, shlex.split(blending))
    assert target.parent == given["folder"]  # nlk blend refuses a file that exists.
    about = load_weights().about
    assert about["command"] == f"nlk blend FILE {' '.join(part.name for part in parts)}"
    start, trained = about["parts"]
    assert start == trained["start"] == load_weights(ROOT / plan.start).about
    assert trained["command"] == plan.command
    assert trained["budget"]["deals"] >= plan.deals


def test_training_meets_no_network_of_a_held_out_member():
    held_out = {member.network.digest for member in read_league(LEAGUE) if member.held_out}
    assert held_out
    assert held_out.isdisjoint(member.network.digest for member in training_members(LEAGUE))
