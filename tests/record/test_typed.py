"""Records as people type them: each reads like the clean one, or says why it cannot."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlk import RecordError, read_record
from nlk.languages import LANGUAGES, Words
from nlk.record import parse_record, to_text
from tests.helpers import FIXTURES

TYPED = FIXTURES / "typed"
CLEAN = (TYPED / "clean.nlk").read_text("utf-8")
RECORD = parse_record(CLEAN)
WRITTEN = (FIXTURES / "record-v2.nlk").read_text("utf-8")
ENDING = CLEAN.partition("Dealer")[0].replace("record 1", "record 2") + (
    "Hand 0: 9c Ac\nHand 1: Jc 7h 8h\nHand 2:\nHand 3:\nTrump: h\nTurn: 1\nHints: 0 3\n"
    "Moves:\nJc\nAc\n"
)
FIRST_TURN = "[0] draw:Tc give:2 draw:Ah keep"


def changed(old, new, text=CLEAN):
    assert old in text
    return text.replace(old, new)


def refusal(text):
    with pytest.raises(RecordError) as caught:
        parse_record(text)
    for language in LANGUAGES:
        assert "{" not in Words(language).explain(caught.value)
    return caught.value.line, caught.value.code


@pytest.mark.parametrize("path", sorted(TYPED.iterdir()), ids=lambda path: path.stem)
def test_the_samples_read_like_the_clean_one(path):
    record = read_record(path)
    assert record == RECORD
    assert record.names == ("Anna", "Béla", "Csilla", "Bot #3")
    moves = [str(step.move) for step in record.match.deals[0].view.steps]
    assert moves == ["draw:Tc", "give:2", "draw:Ah", "keep", "draw:8s", "keep"]


QUOTES = [
    *("“_”", "„_”", "„_“", "”_”", "‘_’", "‚_‘", "'_'", "«_»", "»_«", "«\u202f_\u202f»", "‹_›"),
    *("「_」", "『_』", "｢_｣", "＂_＂", "〝_〟", '"_”', '„_"', ",,_''", "``_''", "`_`"),
]


@pytest.mark.parametrize("marks", QUOTES)
def test_quotation_marks_of_any_language(marks):
    text = changed('"Bot #3"', marks.replace("_", "Bot #3") + "  # “new”")
    assert parse_record(changed("Anna", marks.replace("_", "Anna"), text)) == RECORD


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((name, name) for name in ("„Kis” Béla", "'t Hooft", "O’Brien", "<<Ace>>", "Béla Jr.")),
        *(("“A” and “B”", "“A” and “B”"), ("‘O’Brien #2’", "O’Brien #2"), ("- 1. -", "- 1. -")),
        *(("Béla # 3", "Béla"), ("Béla # is #1", "Béla"), ("'Tis # Anna's friend", "'Tis")),
        *(("Béla# in town", "Béla"), ("Béla ## in town", "Béla"), ("Béla #", "Béla")),
        *(('"Béla" #in town', "Béla"), ("‘Béla’ #Anna’s friend", "Béla")),
        *(("Béla ＃\u3000友", "Béla"), ("Béla\t#\tin town", "Béla")),
        *(('"\\"B\\" #2"', '"B" #2'), ("Ｂ：①…", "Ｂ：①…"), ("«Béla».", "Béla")),
    ],
)
def test_a_name_keeps_what_is_its_own(typed, name):
    assert parse_record(changed("Béla", typed)).names[1] == name


@pytest.mark.parametrize("name", ["„Fox”", "“Fox", "'Fox'", "「狐」", ",,Fox''", "Fox,"])
def test_names_that_nlk_has_always_written_bare_stay_whole(name):
    text = changed("Béla", name, changed("Anna", name, changed("さくら", name, WRITTEN)))
    assert parse_record(text).names[:3] == (name,) * 3


BITS = [*"\"“”„'«»「」#＃.,:-[]() 12", "keep", "draw", "give", "seat", "9c", "Deal", "loses", "x"]


@settings(max_examples=60)
@given(st.tuples(*[st.lists(st.sampled_from(BITS), min_size=1, max_size=4).map("".join)] * 4))
def test_no_name_changes_what_nlk_wrote(names):
    record = replace(RECORD, names=tuple(name if name.strip() else "x" for name in names))
    assert parse_record(to_text(record)) == record


@pytest.mark.parametrize(
    "marks",
    [
        *("1. |2. ", "1.|2.", "1) |2) ", "(1) |(2) ", "1: |2: ", "1 |2 ", "1 – |2 – ", "1/ |2/ "),
        *("1.) |2.) ", "1.1 |1.2 ", "01. |02. ", "1st |2nd ", "1° |2° ", "No. 1: |No. 2: "),
        *("a) |b) ", "A. |B. ", "(a) |(b) ", "i. |ii. ", "IV. |V. ", "Ⅰ |Ⅱ ", "Turn 1: |Turn 2: "),
        *("１．|２．", "１、|２、", "（１）|（２）", "①|②", "❶ |❷ ", "⑴|⑵", "一、|二、", "1️⃣ |2️⃣ "),
        *("- |- ", "– |— ", "* |+ ", "• |◦ ", "・|・", "> |> ", "→ |→ ", "1. [0] |2. [1] "),
        *("[Anna] |[béla] ", "Anna: |Béla: ", "Anna – |Béla – ", "(Anna) |（Béla）", "Anna |Béla "),
        *("№1 |№2 ",),
        *("【0】|【Béla】", "Seat 0: |Seat 1: ", "[ 0 ]: |[seat 1] ", "1. Anna: |2. „Béla”: "),
    ],
)
def test_lines_of_moves_may_be_numbered_bulleted_or_named(marks):
    first, second = marks.split("|")
    assert parse_record(changed("[1] ", second, changed("[0] ", first))) == RECORD
    if not re.search(r"Anna|\b0\b", first):
        text = changed("\nJc\nAc", f"\n{first}Jc\n{second}Ac", ENDING)
        assert parse_record(text) == parse_record(ENDING)


@pytest.mark.parametrize("mark", [*",;、。，；・·/|-–—→", ". ", " ; ", " – ", " -> ", "! "])
def test_any_mark_may_stand_between_moves_or_cards(mark):
    text = changed(FIRST_TURN, mark.join(["draw:Tc", "give:2", "draw:Ah", "keep", ""]))
    cards = mark.replace("!", ",").join(["7h", "Ks", "9c", "Qd", "?"])
    assert parse_record(changed("7h Ks 9c Qd ?", cards, text)) == RECORD


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            (" ?", rest)
            for rest in ("…", " ……", ", ...", " . . .", " ・・・", " ‥", " […]", " ???")
        ),
        *((" ?", rest) for rest in ("？", " etc.", " stb.", " ?.", "\n...", " ... ?")),
        *(("give:2", f"give{to}") for to in (" : 2", "-2", " – 2", "→2", "=2", " to 2", " ②")),
        *(("give:2", f"give{to}") for to in (" CSILLA", " to Csilla", ":«Csilla»", " seat 2")),
        *(("draw:Tc", f"draw{card}") for card in ("-Tc", " – 10♣", " (Tc)", "：Ｔｃ", "Tc")),
        *(("Dealer: 3", f"Dealer{who}") for who in (": 3.", " – 3", " = 3", " 3", "\u00a0: 3")),
        *(("Dealer: 3", f"Dealer: {who}") for who in ("Bot #3", "„Bot #3”.", "Bot #3 # again")),
        *(("Seat 1: ", tag) for tag in ("Seat 1 – ", "Seat 1. ", "Seat 1.: ", "Seat 1\t")),
        *(("Deal 1", line) for line in ("Deal 1.", "1. Deal", "Deal: 1", "--- Deal 1 ---")),
        *(("NLK record 1", line) for line in ("NLK record 1.", "NLK-record: v1", "• NLK record 1")),
        *(("seat 2 concedes", said) for said in ("Csilla concedes.", "“Csilla” conceded!")),
        ("seat 2 concedes", "„seat 2 concedes”"),
        ("7h Ks 9c Qd", "\n1. 7h 2. Ks\n3. 9c\n4) Qd"),
        ("7h Ks 9c Qd ?", "[7h, Ks, 9c, Qd, ?]"),
        (FIRST_TURN, "1. draw:Tc 2. give:2 3. draw:Ah 4. keep"),
        ("draw:8s keep", "“draw:8s” “keep”…"),
        ("[1]", "#2 keep was a mistake\n# draw keep\n[1]"),
        ("Moves:", "-----\nMoves"),
        ("\n\n", "\n=====\n"),
    ],
)
def test_other_ways_to_say_the_same(old, new):
    assert parse_record(changed(old, new)) == RECORD


@pytest.mark.parametrize("form", ["{n}. {}", "{n:4}\t{}", "{n}: {}", "> {}", "- {}", "{}.", "{};"])
def test_every_line_may_have_a_mark(form):
    for text in (CLEAN, ENDING):
        lines = (form.format(line, n=n) for n, line in enumerate(text.splitlines(), 1))
        assert parse_record("\n".join(lines)) == parse_record(text)


def test_a_position_takes_names_too():
    text = changed("Hand 1:", "Hand Béla:", changed("Turn: 1", "Turn: Béla", ENDING))
    text = changed("Hand 3:", "Hand Bot #3: –", changed("Hints: 0 3", "Hints: Anna, Bot #3.", text))
    assert parse_record(text) == parse_record(ENDING)


@pytest.mark.parametrize(
    "name",
    ["Anna Mária", "Kis-Nagy J.", "さくら", "O’Brien", "2 Fast", "007", "keep", "draw", "9c", "to"],
)
def test_any_name_may_stand_for_its_seat(name):
    text = changed("give:2", f"give {name}", changed("seat 2 c", f"{name} c"))
    assert parse_record(changed("Csilla", name, text)).match == RECORD.match
    assert parse_record(changed("Béla", name, changed("[1]", "[Béla]"))).match == RECORD.match


def test_a_number_means_the_seat_and_in_quotation_marks_the_name():
    text = CLEAN
    for old, new in (("Anna", "1"), ("Béla", "2"), ("Csilla", "3"), ('"Bot #3"', "4")):
        text = changed(old, new, text)
    assert parse_record(text).match == RECORD.match
    assert parse_record(changed("give:2", "give:“3”", text)).match == RECORD.match
    assert refusal(changed("Dealer: 3", "Dealer: 4", text)) == (8, "dealer_seat")


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        (changed('"Bot #3"', "Bot #3"), 5, "hash_in_name"),
        (changed('"Bot #3"', "'Bot #3"), 5, "hash_in_name"),
        (changed('"Bot #3"', "‘The boys’ #3’"), 5, "hash_in_name"),
        (changed("give:2", "give2.5"), 11, "not_a_move"),
        (changed("8s keep", "8s Csilla"), 12, "not_a_move"),
        (changed('"Bot #3"', "C#"), 5, "hash_in_name"),
        (changed('"Bot #3"', "The „Bot #3” again"), 5, "hash_in_name"),
        (changed('"Bot #3"', "„Bot #3"), 5, "open_quote"),
        (changed('"Bot #3"', "「Bot #3”"), 5, "open_quote"),
        (changed('"Bot #3"', "“Bot #3” again"), 5, "after_quote"),
        (changed("[1]", "#2"), 12, "hash_number"),
        (changed("[1]", "[Bela]"), 12, "no_such_player_name"),
        (changed("[1]", "Csilla:"), 12, "out_of_turn"),
        (changed("give:2", "give:Csillag"), 11, "no_such_player_name"),
        (changed("give:2", "give -2"), 11, "expected_number"),
        (changed("give:2", "give:2.5"), 11, "expected_number"),
        (changed("give:2", "give:Anna", changed("Csilla", "ANNA")), 11, "name_shared"),
        (changed(":2 ", ":Anna ", changed("Csilla", "Anna draw")), 11, "name_unclear"),
        (changed("seat 2 c", "Dóra c"), 13, "no_such_player_name"),
        (changed("Dealer: 3", "Dealer -3"), 8, "expected_number"),
        (changed("[1]", "... [1]"), 12, "moves_left_out"),
        (changed("8s keep", "8s (keep)"), 12, "not_a_move"),
        (changed("8s keep", "8s keep 7."), 12, "not_a_move"),
        (changed("Ks 9c", "Ks … 9c"), 9, "not_a_card"),
        (changed("7h 8h", "7h–Th", ENDING), 9, "card_range"),
        (changed("7h 8h", "\n7 8h", ENDING), 10, "not_a_card"),
        (changed("7h 8h", "7h\n8 ♥.", ENDING), 10, "not_a_card"),
        (changed("\nAc", "\n10 d", changed("Anna", "D", ENDING)), 17, "not_a_move"),
        (changed("Result:", "Result # ", ENDING + "Result: draw"), 18, "not_a_move"),
        (changed("Hints: 0 3", "Hints: 0-3", ENDING), 14, "expected_number"),
        (changed("Seat 0", "Date of game: today\nSeat 0"), 2, "expected_tag"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_could_be_misread_is_refused_with_its_line(text, line, code):
    assert refusal(text) == (line, code)


@pytest.mark.parametrize(
    "moves",
    [
        *("#1 Béla: draw:8s keep", "#1 draw:8s #2 keep", "#2 draw:8s keep # ok", "#2draw:8s keep"),
        *("#Béla draw:8s keep", "#Bela draw 8s, keep", "draw:8s #2 keep", "- ＃２ [1] draw:8s"),
        *("#2 draw:8s (lucky) keep", "#2 draw:8s keep what a lucky card that was", "#2 give Anna"),
        *("#3 Result: seat 2 concedes", "#3 Csilla concedes"),
    ],
)
def test_no_move_is_lost_to_a_comment(moves):
    assert refusal(changed("[1] draw:8s keep", moves)) == (12, "hash_number")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (changed("Moves:\n[0]", "Moves: #1"), 10),
        (changed("Moves:\n[0]", "#1"), 10),
        *((changed("seat 2 c", f"{who} c"), 13) for who in ("#2", "seat #2", "#Csilla")),
        (changed("Dealer: 3", "Dealer: #3"), 8),
        (changed("7h 8h", "7h #2 8h", ENDING), 9),
        (changed("Hints: 0 3", "Hints: #0 #3", ENDING), 14),
        (changed("Hints: 0 3", "Bot moves: #1", ENDING), 14),
    ],
    ids=lambda value: "",
)
def test_nor_is_a_card_a_seat_or_a_result(text, line):
    assert refusal(text) == (line, "hash_number")


@pytest.mark.parametrize(
    "comment",
    [
        *("#nice draw", "#Anna's draw", "#better was give:2", "#2 keep was a mistake", "#1"),
        *("#draw:8s keep", "#[1] draw:8s keep", "#Deck: 7h Ks", "## 2 keep", "#7h or 8h"),
    ],
)
def test_ordinary_comments_need_no_space(comment):
    assert parse_record(changed("keep\n", f"keep {comment}\n{comment}\n")) == RECORD


@pytest.mark.parametrize(
    "name",
    [
        *("【Bot #3】", "(Bot #3)", "״Bot #3״", "Bot #3 (easy)", "Bot #3 Jr", "Team #1a"),
        *("Team #B", "(Team #red)", "C# fan", "#1 fan"),
        *("Team #Red", "Team #red sox", "Team#Red", "#Red", "Team #Red # new", "チーム＃赤組"),
        *("Team #🔥", "Team #-1", "Team #(red)", "Team ##Red", "Player# 2", "A+#", "C##"),
        *("‘The boys’ #Red’", "‘The boys’ #Red team’. # new"),
    ],
)
def test_no_name_is_cut_at_a_number_sign(name):
    assert refusal(changed('"Bot #3"', name)) == (5, "hash_in_name")


@pytest.mark.parametrize("tag", ["Event", "Date", "Bot 0"])
def test_nor_is_any_other_free_text(tag):
    assert refusal(changed("Seat 1:", f"{tag}: Cup #Red\nSeat 1:")) == (3, "hash_in_name")


@pytest.mark.parametrize("name", ["Team #Red", "Anna #Red", "Team#Red"])
def test_once_quoted_such_a_name_stands_bare_for_its_seat(name):
    text = changed("give:2", f"give {name}", changed("seat 2 c", f"{name} c"))
    assert parse_record(changed("Csilla", f'"{name}"', text)).match == RECORD.match
    record = parse_record(changed("Béla", f'"{name}"', changed("[1]", f"{name}:")))
    assert (record.names[1], record.match) == (name, RECORD.match)


@pytest.mark.parametrize("colon", [":- ", ":: ", ":-", "::", ":= ", ":– ", ":-> "])
def test_a_mark_that_touches_the_colon_belongs_to_it(colon):
    assert parse_record(changed("0: Anna", f"0{colon}Anna")) == RECORD


@pytest.mark.parametrize(
    ("mover", "said"),
    [
        ("Bela:", "'Bela' is neither .*'Anna', 'Béla'"),
        ("Dóra:", "'Dóra' is neither"),
        ("№X", "'№X'"),
    ],
)
def test_a_refusal_quotes_what_was_typed(mover, said):
    with pytest.raises(RecordError, match=said):
        parse_record(changed("[1]", mover))
