import json
import re

import pytest
from rich.cells import cell_len

from nlk import Deal, Limits, Record, analyse, read_record, write_record
from nlk.analysis.moves import analysis_to_json
from nlk.record import position_to_json, to_json
from tests.cli.test_commands import RECORD, nlk
from tests.cli.test_languages import english_in
from tests.helpers import FIXTURES, after, shedding

ENDING = shedding("7c Ad|8c||")
POSITION = json.dumps(position_to_json(ENDING.position), indent=1)


def answer(*arguments, typed=""):
    result = nlk("analyse", *arguments, "--nodes", 200, "--format", "json", typed=typed)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def saved(tmp_path, deal):
    write_record(Record.of(deal), tmp_path / "game.nlk")
    return tmp_path / "game.nlk"


def test_a_chosen_move_of_a_record(tmp_path):
    record = read_record(RECORD)
    deal = record.match.deals[0]
    view = deal.rewind(74).view
    (tmp_path / "game.json").write_text(to_json(record), "utf-8")
    for file in (RECORD, tmp_path / "game.json"):
        assert answer(file, "--deal", 1, "--move", 75) == {
            "deal": 1,
            "move_number": 75,
            "names": list(record.names),
            "position": position_to_json(view.position),
            "played": str(deal.view.steps[74].move),
            "moves": [*map(analysis_to_json, analyse(view, Limits(nodes=200)))],
        }
    assert answer(RECORD, "--deal", 1, "--move", 2)["played"] == "draw"


def test_without_a_move_it_is_where_the_deal_stands_or_its_last_choice(tmp_path):
    start = Deal.from_position(ENDING.position)
    for moves, number, played in (("Ad", 2, None), ("Ad take 7c", 1, "Ad"), ("7c 8c", 2, "8c")):
        found = answer(saved(tmp_path, after(start, moves)))
        assert (found["move_number"], found["played"]) == (number, played)
    conceded = saved(tmp_path, start.play("Ad").concede(1))
    assert [answer(conceded, "--move", n)["played"] for n in (1, 2)] == ["Ad", None]


def test_a_position_comes_from_a_file_the_input_or_the_argument(tmp_path):
    (tmp_path / "saved.txt").write_text(POSITION, "utf-16", newline="\r\n")
    found = answer(tmp_path / "saved.txt")
    assert [one["move"] for one in found["moves"]] == ["Ad", "7c"]
    assert found == answer("-", typed=POSITION) == answer(POSITION)
    request = f'{{"op": "analyse", "position": {POSITION}, "moves": ["7c"]}}'
    assert [one["move"] for one in answer(request)["moves"]] == ["8c", "take"]


def test_the_table(tmp_path):
    output = nlk(
        "analyse", saved(tmp_path, after(Deal.from_position(ENDING.position), "7c 8c")), "--move", 1
    ).output
    rows = [" ".join(line.split()) for line in output.splitlines()]
    at = rows.index(">0 1 2 3 Move")
    assert rows[at + 1 : at + 3] == ["1 0 100 – – exact Play A♦", "2 100 0 – – exact Play 7♣ *"]
    assert rows[-2:] == ["1 Seat 0 A♦, Seat 1 takes A♦, Seat 0 7♣", "2 Seat 0 7♣, Seat 1 8♣"]


@pytest.mark.parametrize("move", [30, 120])
@pytest.mark.parametrize(("language", "word"), [("hu", "becslés"), ("ja", "推定")])
def test_nine_seats_fit_the_screen_in_any_language(language, word, move):
    arguments = (FIXTURES / "nine-beginners.nlk", "--move", move, "--nodes", 200)
    output = nlk("analyse", *arguments, "--language", language).output
    assert len(re.findall(rf"^ \d( +[<>]?\d+){{9}} +{word} ", output, re.M)) >= 1
    assert max(map(cell_len, output.splitlines())) <= 80
    assert language != "ja" or english_in(output, "Seat") == set()


def test_its_help_is_translated():
    assert english_in(nlk("analyse", "--help", "--language", "ja").output, "text", "json") == set()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.nlk"], "nowhere.nlk: No such file"),
        ([FIXTURES], "Is a directory"),
        ([FIXTURES / "tables-v1.sql"], "line 1: not an NLK record"),
        ([RECORD, "--deal", 9], "has 4 deals, so no deal 9"),
        ([RECORD, "--deal", 4, "--move", 11], "in deal 4, --move is from 1 to 10, not 11"),
        ([RECORD, "--nodes", 10**12], "--nodes"),
        ([RECORD, "--network", RECORD], "not an NLK network"),
        ([POSITION, "--move", 2], "--move is for a record, and this is a single position"),
        ([POSITION[:-1]], "not valid JSON"),
        ([POSITION.replace('"Ad"', '"Ax"')], "line 13: hands[0][1]: 'Ax' is not a card"),
        ([POSITION.replace('"8c"', "")], "the deal is over"),
        ([f'{{"position": {POSITION}, "moves": ["Kc"]}}'], "'Kc' is refused"),
        ([POSITION.replace('"Ad"', '"8c"'), "--language", "hu"], "kétszer"),
    ],
)
def test_bad_input_is_named(arguments, message):
    result = nlk("analyse", *arguments)
    assert (result.exit_code in (1, 2), result.stdout) == (True, "")
    assert message in result.stderr
