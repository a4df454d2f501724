"""Rule 4 in the terminal: the person on the dealer's left may cut."""

import random

import pytest

from nlk import Deal, read_record
from nlk.rules import cut, shuffle
from tests.cli.test_play import moves, play

# With this seed seat 1 deals first, so the person in seat 0 cuts.
SEED = next(n for n in range(99) if Deal.shuffled(4, random.Random(f"{n} 0")).dealer == 1)
UNCUT = shuffle(4, random.Random(f"{SEED} 0"))
CUT_AT_RANDOM = Deal.shuffled(4, random.Random(f"{SEED} 0")).deck
QUESTION = "Cut how many cards?"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("nlk.terminal.keyboard.is_keyboard", lambda: True)
    return tmp_path / "game.nlk"


def start(path, typed, *more, seed=SEED):
    return play(path, "--seed", seed, "--bot", "greedy", *more, typed=typed).output


def deck(path):
    return read_record(path).match.deals[0].deck


@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        ("en", "", CUT_AT_RANDOM),
        ("en", "5", cut(UNCUT, 5)),
        ("en", "cut 31", cut(UNCUT, 31)),
        ("en", "0", UNCUT),
        ("hu", "nem", UNCUT),
        ("hu", "emel 7", cut(UNCUT, 7)),
        ("ja", "１２枚", cut(UNCUT, 12)),
    ],
)
def test_the_person_cuts(path, language, typed, expected):
    start(path, typed + "\n", "--language", language)
    assert deck(path) == expected


def test_a_bad_cut_is_asked_again(path):
    output = start(path, "32\nhalf\nhelp\n3\n")
    assert "A cut lifts 0 to 31 cards, not 32." in output
    assert "'half' is not a cut" in output
    assert (output.count(QUESTION), deck(path)) == (4, cut(UNCUT, 3))


def test_a_move_typed_at_the_cut_is_made_at_the_first_turn(path, tmp_path):
    start(path, "draw\nkeep\n")
    start(tmp_path / "asked.nlk", "\ndraw\nkeep\n")
    assert (deck(path), moves(path)) == (CUT_AT_RANDOM, moves(tmp_path / "asked.nlk"))


def test_a_pipe_is_not_asked(tmp_path):
    output = start(tmp_path / "game.nlk", "5\n")
    assert QUESTION not in output
    assert ("Player> 5" in output, deck(tmp_path / "game.nlk")) == (True, CUT_AT_RANDOM)


def test_a_bot_cuts_by_itself(path):
    output = start(path, "", seed=SEED + 1)
    assert QUESTION not in output
    assert deck(path) == Deal.shuffled(4, random.Random(f"{SEED + 1} 0")).deck


def test_a_resumed_game_offers_the_cut_until_it_is_made(path):
    start(path, "quit\n")
    assert QUESTION in play(path, "--seed", SEED, typed="9\n").output
    assert QUESTION not in play(path, "--seed", SEED).output
    assert deck(path) == cut(UNCUT, 9)
