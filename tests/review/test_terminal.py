"""A review in the terminal."""

import re
from dataclasses import replace

from rich.console import Console

from nlk import Deal, Record, write_record
from nlk.display import replay_of
from nlk.languages import Words
from nlk.review import review
from nlk.terminal.coach import chance_words
from nlk.terminal.review import show_review
from tests.cli.test_commands import nlk
from tests.helpers import after, fresh_deal, played_out, shedding

NAMES = ("Anna", "Béla", "Cili", "Dóra")


def reviewed(tmp_path, deal, *options):
    write_record(Record.of(deal, NAMES), tmp_path / "deal.nlk")
    return " ".join(nlk("review", tmp_path / "deal.nlk", *options).stdout.split())


def test_the_verdict_comes_first_and_the_lines_name_who_moves(tmp_path):
    said = reviewed(tmp_path, after(Deal.from_position(shedding("7c Ad|8c||").position), "7c 8c"))
    assert said.startswith("Anna lost by play more than by luck. Mistakes cost 100 points. Luck")
    assert "then the engine’s play: Anna A♦, Béla takes A♦, Anna 7♣" in said
    assert "The move played, then the engine’s play: Anna 7♣, Béla 8♣" in said
    assert "remembers every card" in said


def test_no_move_is_better_by_nothing_and_no_estimate_is_certain():
    deal = played_out(fresh_deal(), "random", stop=14)
    found, console = review(deal, nodes=100), Console(width=200, record=True)
    found["choices"][0] |= {"better": "draw", "cost": 0.0003, "grade": None}
    found["players"][0] |= {"luck": -0.001, "error_rate": 0.0001, "choices": 3}
    show_review(console, replay_of(Record.of(deal, NAMES)), found, Words(), None, every=True)
    said = console.export_text()
    assert "About as good as the engine’s move: Draw." in said
    assert re.search(r"Anna +0 +<0\.1", said)
    assert not re.search(r"by 0(\.\d)? points|[+-]0\b", said)
    assert [chance_words(0.999, exact) for exact in (False, True)] == [">99", "100"]


def test_a_move_that_greedy_made_is_not_held_against_the_bot(tmp_path):
    deal = after(Deal.from_position(shedding("7c Ad|8c||").position), "7c 8c")
    write_record(replace(Record.of(deal, NAMES), replaced_moves={0: (0,)}), tmp_path / "deal.nlk")
    said = " ".join(nlk("review", tmp_path / "deal.nlk").stdout.split())
    assert "A simpler bot stood in for one move" in said
    assert "100 points" not in said
