"""A review in the terminal."""

import re

from nlk import Deal, Record, write_record
from tests.cli.test_commands import nlk
from tests.helpers import after, fresh_deal, played_out, shedding

NAMES = ("Anna", "Béla", "Cili", "Dóra")


def reviewed(tmp_path, deal, *options):
    write_record(Record.of(deal, NAMES), tmp_path / "deal.nlk")
    return " ".join(nlk("review", tmp_path / "deal.nlk", *options).stdout.split())


def test_the_verdict_comes_first_and_the_lines_name_who_moves(tmp_path):
    said = reviewed(tmp_path, after(Deal.from_position(shedding("7c Ad|8c||").position), "7c 8c"))
    assert said.startswith("Anna lost by play more than by luck. Choices -100, luck 0.")
    assert "then the engine’s play: Anna A♦, Béla takes A♦, Anna 7♣" in said
    assert "The move played, then the engine’s play: Anna 7♣, Béla 8♣" in said
    assert "remembers every card" in said


def test_no_move_is_better_by_nothing(tmp_path):
    said = reviewed(tmp_path, played_out(fresh_deal(), "random").rewind(100), "--all")
    assert "About as good as the engine’s move" in said
    assert not re.search(r"by 0(\.\d)? points|[+-]0\b", said)
