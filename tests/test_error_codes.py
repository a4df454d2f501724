"""Every error about a card, a move, a position or a record can be told in every language."""

import ast
import errno
import json
import pickle
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

import nlk
from nlk.languages import LANGUAGES, Words, texts
from nlk.record import Record, RecordError, parse_record, read_record, view_from_json
from nlk.record.files import system_error
from nlk.rules import BadSetup, IllegalMove, Match, NlkError, Refusal
from nlk.rules.codes import Code
from tests.helpers import FIXTURES, shedding

# The table's and the server's codes are checked with their texts, in test_languages.py.
PACKAGES = ("rules", "record", "terminal")
FAMILIES = {
    name: family
    for package in PACKAGES
    for name, family in vars(import_module(f"nlk.{package}.codes")).items()
    if family in Code.__subclasses__()
}
CODES = [code for family in FAMILIES.values() for code in family]
SOURCES = [
    path
    for package in PACKAGES
    for path in sorted((Path(nlk.__file__).parent / package).glob("*.py"))
]
CALLS = [
    (f"{path.name}:{node.lineno}", node)
    for path in SOURCES
    for node in ast.walk(ast.parse(path.read_bytes()))
    if isinstance(node, ast.Call)
]
MAKERS = {"NlkError", "BadSetup", "Impossible", "IllegalMove", "RecordError", "error", "_error"}
BUILT_IN = {"ValueError", "TypeError", "KeyError", "RuntimeError", "Exception"}
TEXT = (FIXTURES / "record-v1.nlk").read_text("utf-8")
JSON = (FIXTURES / "record-v1.json").read_text("utf-8")
HEADER = "NLK record 1\nSeat 0: A\nSeat 1: B\nSeat 2: C\nSeat 3: D\n"
ENDING = HEADER + "Deal 1\nHand 0: 9c Ac\nHand 1: Jc 7h\nHand 2:\nHand 3:\nTrump: h\nTurn: 1\n"


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def codes_in(node):
    parts = [node.body, node.orelse] if isinstance(node, ast.IfExp) else [node]
    named = (ast.unparse(part).partition(".") for part in parts)
    return [FAMILIES[family][name] for family, _, name in named if family in FAMILIES]


def caught(call, *arguments):
    with pytest.raises(NlkError) as error:
        call(*arguments)
    return error.value


def test_no_error_is_made_from_a_bare_message():
    made = [(at, call, ast.unparse(call.func).rpartition(".")[2]) for at, call in CALLS]
    assert [at for at, _, name in made if name in BUILT_IN] == []
    firsts = [(at, call.args[0]) for at, call, name in made if name in MAKERS and call.args]
    assert len(firsts) > 80
    bare = [at for at, first in firsts if isinstance(first, ast.Constant | ast.JoinedStr)]
    # The one exception puts a place's message before its cause's.
    assert [at.partition(":")[0] for at in bare] == ["errors.py"]


def test_no_two_codes_are_spelt_alike():
    assert len(set(map(str, CODES))) == len(CODES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_code_has_a_text_whose_blanks_are_its_details(language):
    given = {code: [] for code in CODES}
    for _, call in CALLS:
        if ast.unparse(call.func).rpartition(".")[2] in {*MAKERS, "located"}:
            for code in (code for argument in call.args for code in codes_in(argument)):
                given[code].append({keyword.arg for keyword in call.keywords})
    for code, calls in given.items():
        translated = blanks(texts(language)[f"refused.{code}"])
        # A code that is picked from a table gets the details that its English message has.
        for details in calls or [blanks(code.english)]:
            assert blanks(code.english) <= details, code
            assert translated <= details - {"english"}, code


def test_a_bad_move_in_a_record_is_told_from_its_place_to_its_cause():
    error = caught(parse_record, ENDING + "Moves:\nJc\n9c")
    assert error.reasons == [
        {"code": "at_line", "details": {"line": "15"}},
        {"code": "at_move", "details": {"deal": "1", "number": "2", "move": "'9c'", "name": "A"}},
        {"code": "does_not_beat", "details": {"card": "9♣", "top": "J♣"}},
    ]
    assert (error.code, error.details) == ("does_not_beat", {"card": "9♣", "top": "J♣"})
    assert Words("en").explain(error) == "Line 15. Deal 1, move 2, '9c' by A: 9♣ does not beat J♣."
    assert Words("ja").explain(error) == "15行目。第1ゲームの2手目、Aの'9c'：9♣ではJ♣に勝てません。"


@pytest.mark.parametrize(
    ("text", "codes", "english"),
    [
        (HEADER + "Take: top", "at_field bad_house_rule", "take is bottom or lowest, not 'top'"),
        (HEADER + 'Event: ""', "at_field tag_empty", "event: the event cannot be empty"),
        (HEADER.replace(": A", ":"), "at_field name_empty", "players: a name cannot be empty"),
        (HEADER + "Deal\nDealer: 0", "in_deal field_missing", "deal 1: deck is missing"),
        (
            ENDING + "Result: draw",
            "at_deal_field result_unfinished",
            "deal 1, result: disagrees with the moves, after which the deal is not over",
        ),
        ('{"a" 1}', "json_lacks_colon", "not valid JSON: Expecting ':' delimiter"),
        ('{"a": 1} 2', "json_goes_on", "not valid JSON: Extra data"),
        ('{"format": 1}', "at_field must_be_string", "format: must be a string"),
        (
            json.dumps(json.loads(JSON) | {"version": 2}).replace('"moves"', '"undos":-1,"moves"'),
            "at_deal_field bad_undos",
            "deal 1, undos: the number of undos is from 0 to 999,999, not -1",
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_english_is_in_the_message_and_not_in_the_details(text, codes, english):
    error = caught(parse_record, text)
    assert str(error).endswith(english)
    assert [reason["code"] for reason in error.reasons] == ["at_line", *codes.split()]
    details = [value for reason in error.reasons for value in reason["details"].values()]
    assert not [value for value in details if " " in value.replace(", ", ",")]


def test_the_systems_complaints_get_codes(tmp_path):
    missing = caught(read_record, tmp_path / "nothing.nlk")
    assert Words("hu").explain(missing) == "A fájl nem olvasható. Nincs ilyen fájl vagy mappa."
    rare = system_error(OSError(errno.EIO, "Input/output error"))
    assert (str(rare), rare.details) == ("Input/output error", {"error": "EIO"})


def test_a_bare_message_is_bad_input():
    reason = {"code": "bad_input", "details": {"reason": "no {good}"}}
    assert NlkError("no {good}").reasons == BadSetup("no {good}").reasons == [reason]
    error = RecordError("no {good}", 3)
    assert (str(error), error.reason, error.line) == ("line 3: no {good}", "no {good}", 3)
    assert error.reasons == [{"code": "at_line", "details": {"line": "3"}}, reason]


def test_undos_belong_to_a_deal():
    error = caught(lambda: Record(tuple("ABCD"), Match(4), undos={0: 1}))
    assert error.code == "undos_deal"


@pytest.mark.parametrize(
    "error",
    [
        NlkError("text"),
        IllegalMove(Refusal.NO_SUCH_SEAT, seat=9),
        caught(nlk.Card.parse, "1h"),
        caught(shedding, "|||"),
        caught(view_from_json, {"position": {"players": "4"}}),
        caught(parse_record, TEXT.replace("Cut: 11", "Cut: 12")),
    ],
    ids=lambda error: type(error).__name__,
)
def test_an_error_survives_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.reasons) == (type(error), str(error), error.reasons)
    assert json.loads(json.dumps(error.reasons)) == error.reasons
