import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlk import Deal, Match, NlkError, Record, RecordError, read_record, write_record
from nlk.record import parse_record, to_json, to_text
from nlk.record.files import parse_deal
from nlk.record.link import from_link, to_link
from nlk.record.record import MAX_BYTES, MAX_DEALS, check_label
from nlk.record.typed import typed_move
from tests.helpers import FIXTURES, fresh_deal, fresh_deals, played_out

TEXT = (FIXTURES / "record-v1.nlk").read_text("utf-8")
JSON = (FIXTURES / "record-v1.json").read_text("utf-8")
HEADER = "NLK record 1\nSeat 0: A\nSeat 1: B\nSeat 2: C\nSeat 3: D\n"
ENDING = HEADER + "Deal 1\nHand 0: 9c Ac\nHand 1: Jc 7h\nHand 2:\nHand 3:\nTrump: hearts\nTurn: 1\n"


def is_name(text):
    try:
        return bool(check_label(text))
    except NlkError:
        return False


letters = st.sampled_from('#＃",: \\{[]}/*é') | st.characters(exclude_categories=["Cc", "Cs"])
names = st.text(letters, min_size=1, max_size=9).filter(is_name)
MARKED = ENDING.replace("record 1", "record 2")


@pytest.mark.parametrize("source", [TEXT, JSON], ids=["text", "json"])
def test_version_1_opens_whole(source):
    record = parse_record(source)
    assert record.names == ("Anna", "Béla", "さくら", "Bot #3")
    assert (record.bots, record.event, record.date) == (
        {3: "greedy"},
        "Sunday evening",
        "2026-12-25",
    )
    assert record.seals[0].cut == 11
    assert (to_text(record), to_json(record)) == (TEXT, JSON)


@pytest.mark.parametrize(("suffix", "write"), [("nlk", to_text), ("json", to_json)])
def test_version_2_opens_whole_and_is_written_only_for_a_deal_with_marks(suffix, write):
    source = (FIXTURES / f"record-v2.{suffix}").read_text("utf-8")
    record = parse_record(source)
    marks = {"undos": {1: 2}, "hints": {0: (0, 2)}, "bot_moves": {0: tuple(range(3, 90, 3))}}
    assert record == replace(parse_record(TEXT), **marks)
    assert write(record) == source
    assert write(replace(record, undos={1: 0}, hints={0: ()}, bot_moves={})) == write(
        parse_record(TEXT)
    )


@pytest.mark.parametrize("index", [0, 1])
def test_one_deal_is_read_alone_and_keeps_its_marks_in_a_link(index):
    source = (FIXTURES / "record-v2.nlk").read_text("utf-8")
    whole = parse_record(source)
    alone, deals = parse_deal(source, index)
    assert (alone, deals) == (whole.one_deal(index), len(whole.match.deals))
    assert alone.bot_moves.get(0) == whole.bot_moves.get(index)
    assert from_link(to_link(alone)) == alone
    assert parse_deal(source, deals)[0].match.deals == ()


@given(fresh_deals, st.integers(0, 120), st.integers(0, 300), st.booleans(), st.data())
def test_records_round_trip(deal, start, moves, from_position, data):
    if from_position:
        deal = Deal.from_position(played_out(deal, stop=start).position)
        deal = deal.with_talon_shuffled(random.Random(start))
    players = deal.position.players
    record = Record.of(played_out(deal, stop=moves), data.draw(st.tuples(*[names] * players)))
    assert parse_record(to_text(record).encode()) == record
    assert parse_record(to_json(record).encode()) == record


@pytest.mark.parametrize("source", [TEXT, JSON], ids=["text", "json"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n"),
        lambda text: text.replace("\n", "  # so it went: 7h\n"),
        lambda text: "Our game: NLK, 2026\n====\n\n" + text,
        lambda text: f"```text\n{text}```\n",
        lambda text: text.replace("keep", "\x1b[32mkeep\x1b[0m"),
        lambda text: text.replace("Th", "10♥").replace("draw:", "Draw: "),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(source, saved):
    assert parse_record(saved(source)) == parse_record(source)


@pytest.mark.parametrize("source", [TEXT, JSON], ids=["text", "json"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_matter(source, case):
    changed = re.sub("NULL", "null", case(source))
    assert parse_record(changed).match == parse_record(source).match


@pytest.mark.parametrize(
    "typed", ["10h", "TH", "th", "♥10", "10♡", "１０ｈ", "10♥️", "h10", " 10 h "]
)
def test_cards_as_people_type_them(typed):
    assert str(typed_move(typed)) == "Th"


def test_a_record_from_real_cards_needs_only_what_was_seen():
    text = HEADER + "Deal\nDealer: 3\nDeck: 7h, 8c, Qs, Ad ?\nMoves: give 3 draw 9♣ give 1\n"
    [deal] = parse_record(text).match.deals
    assert [str(step.move) for step in deal.view.steps] == ["give:3", "draw:9c", "give:1"]
    assert deal.talon == ()


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("", 1, "not an NLK record"),
        (HEADER.replace("record 1", "record 3") + "Clock: 5", 1, "version 2, not 3"),
        (HEADER + "Seat 1: E", 6, "Seat 1 is given twice"),
        (HEADER.replace("Seat 0", "Seat 4"), 2, "count from 0"),
        (HEADER + "Take: top", 6, "bottom or lowest, not 'top'"),
        (HEADER + "Colour: red", 6, "unknown tag 'colour'"),
        (ENDING + "Undos: 1", 13, "unknown tag 'undos'"),
        (MARKED + "Moves: Jc\nBot moves: 1\n2", 15, "there is no move 2"),
        (MARKED + "Bot moves: 0", 13, "moves count from 1"),
        (MARKED + "Bot moves: first", 13, "'first'"),
        (MARKED + "Hints: 0, 4", 13, "there is no seat 4"),
        (HEADER + "Dealer: 1", 6, "needs a line like 'Deal 1'"),
        (HEADER.replace("A", "\x1b[2J"), 2, "control characters: '\\x1b[2J'"),
        (HEADER + "Deal 1\nDealer: 0\nDeck: 7h 8h 9h Th", 8, "end it with ?"),
        (HEADER + "Deal 1\nDealer: 0\nDeck: 7h 8h\n9h 1h ?", 9, "'1h' is not a card"),
        (HEADER + "Deal 1\nDealer: 4\nDeck: 7h 8h 9h Th ?", 7, "there is no seat 4"),
        (ENDING + "Moves:\nJc\n\n9c", 16, "deal 1, move 2, '9c' by A: 9♣ does not beat J♣"),
        (ENDING + "Moves:\n[1] Jc\n[1] 7h", 15, "it is seat 0's turn, not seat 1's"),
        (ENDING + "Moves: Jc\nResult: seat 0 loses", 14, "the deal is not over"),
        (ENDING + "Deal 2\nDealer: 0\nDeck: 7h 8h 9h Th ?", 14, "deal 1 is not finished"),
        (TEXT.replace("Cut: 11", "Cut: 12"), 17, "do not match the hash"),
        ('{\n"format": "nlk-record",\n"version" 1}', 3, "not valid JSON"),
        ('{"a":' * 50_000, None, "nested too deeply"),
        ("Név\n".encode("cp1250") + HEADER.encode(), 1, "save it as UTF-8"),
        (" " * (MAX_BYTES + 1), None, "at most 2,000,000 bytes"),
        (HEADER + "Deal\n" * (MAX_DEALS + 1), 1006, "at most 1,000 deals"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_file_gets_its_line_and_reason(text, line, reason):
    with pytest.raises(RecordError) as error:
        parse_record(text)
    assert reason in error.value.reason
    assert error.value.line == line


def test_a_bad_move_in_json_gets_its_line_too():
    document = json.loads(JSON)
    document["deals"][1]["moves"][5] = "2c"
    text = "A title\n" + json.dumps(document, indent=2)
    with pytest.raises(RecordError, match="deal 2, move 6, '2c'") as error:
        parse_record(text)
    assert '"2c"' in text.split("\n")[error.value.line - 1]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path, old = tmp_path / "game.nlk", Record.of(fresh_deal())
    write_record(old, path)

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(RecordError, match="No space left"):
        write_record(Record(old.names, Match(4)), path)
    assert read_record(path) == old
    assert list(tmp_path.iterdir()) == [path]
