"""The manual's examples run, its commands parse, and its links lead somewhere."""

import json
import re
import shlex
from importlib import import_module
from pathlib import Path

import click
import pytest

from nlk.cli import main
from nlk.protocol import Engine
from nlk.record import parse_record
from nlk.server.validation import INCOMING

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(kind):
    fence = re.compile(rf"^```{kind}\n(.*?)^```", re.M | re.S)
    # The reference's Python is signatures. Its examples run from the docstrings.
    written = [page for page in PAGES if page.name != "api.md"]
    found = [(page, block) for page in written for block in fence.findall(page.read_text("utf-8"))]
    assert found
    return pytest.mark.parametrize(
        "block", [pytest.param(block, id=page.stem) for page, block in found]
    )


@blocks("python")
def test_python_examples_run(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(block, {})


@blocks("nlk")
def test_sample_records_read(block):
    assert parse_record(block).match.deals[0].result


@blocks("jsonl")
def test_sample_requests_are_answered(block):
    assert [line for line in block.splitlines() if "error" in Engine().answer(line.encode())] == []


@blocks("json")
def test_sample_messages_are_valid(block):
    assert all(
        INCOMING.validate_json(line).type == json.loads(line)["type"] for line in block.splitlines()
    )


@blocks("sh")
def test_commands_parse(block):
    for line in re.findall(r"^(?:nlk|python3 run.py) (?!test)(.*)", block, re.M):
        command, words = main, shlex.split(line, comments=True)
        while isinstance(command, click.Group):
            command = command.get_command(None, words.pop(0))
        assert command.make_context("nlk", words).args == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_public_names_are_those_that_were_promised():
    promised = json.loads((ROOT / "tests/fixtures/public-names.json").read_bytes())
    assert {module: sorted(import_module(module).__all__) for module in promised} == promised
