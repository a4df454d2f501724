"""A deal in a link's fragment."""

import random
import zlib
from dataclasses import replace

import pytest

from nlk import Deal, Record, RecordError, make_bot, read_record
from nlk.api.deals import read_upload
from nlk.record import link, parse_record, to_text
from nlk.record.link import MAX_LENGTH, from_link, to_link
from tests.helpers import FIXTURES

MATCH = (FIXTURES / "record-v2.nlk").read_bytes()
DEALS = [
    parse_record(read_upload(MATCH, str(number + 1)).text)
    for number in range(len(read_record(FIXTURES / "record-v2.nlk").match.deals))
]
STORED = (FIXTURES / "link-v1.txt").read_text("utf-8").split()


def played(players, bot, seed=1):
    deal, bot = Deal.shuffled(players, seed), make_bot(bot, seed)
    while not deal.result:
        deal = deal.play(bot.choose(deal.view))
    return deal


def fault(fragment):
    with pytest.raises(RecordError) as error:
        from_link(fragment)
    return error.value.code


def test_links_of_version_1_keep_names_bots_rules_seal_and_undos():
    assert list(map(from_link, STORED)) == DEALS
    assert any(deal.undos for deal in DEALS)
    assert any(deal.seals and deal.bots for deal in DEALS)


def test_every_kind_of_deal_comes_back_whole():
    fresh = Deal.shuffled(5, 2)
    unknown = Deal.from_position(fresh.position).play(f"draw:{fresh.talon[3]}").play("keep")
    partly = replace(fresh, talon=fresh.talon[:1]).play("draw").play("keep")
    others = (fresh, fresh.concede(4), unknown, partly.play(f"draw:{fresh.talon[5]}"))
    for record in (*DEALS, *map(Record.of, others)):
        assert to_text(from_link(to_link(record))) == to_text(record)


def test_a_nine_seat_deal_with_long_names_takes_under_two_thirds_of_the_limit():
    rng = random.Random(1)
    names = tuple("".join(rng.choices("abcdéfghíjklmnő", k=20)) for _ in range(9))
    record = Record.of(played(9, "greedy"), names)
    assert len(to_link(record)) < MAX_LENGTH * 2 / 3
    assert from_link(to_link(record)) == record


def test_past_the_limit_there_is_no_link():
    rng = random.Random(1)
    *names, event = (
        "".join(map(chr, rng.choices(range(0x4E00, 0x9FFF), k=k))) for k in 9 * [40] + [200]
    )
    record = replace(Record.of(played(9, "greedy"), tuple(names)), event=event)
    with pytest.raises(RecordError, match="does not fit in a link of 1800") as error:
        to_link(record)
    assert error.value.code == "link_too_long"


@pytest.mark.parametrize("added", [".", ").", "!?", "_", "*", "。", "%29", " Look!", "\n"])
def test_what_a_chat_adds_is_ignored(added):
    assert from_link(STORED[0] + added) == DEALS[0]


def test_a_link_that_is_cut_or_changed_anywhere_is_called_damaged():
    whole = STORED[-1]
    cut = [whole[:length] for length in range(len(whole))]
    changed = [
        whole[:at] + "ab"[whole[at] == "a"] + whole[at + 1 :] for at in range(6, len(whole), 3)
    ]
    assert set(map(fault, [*cut, *changed, whole + "x"])) == {"link_damaged"}


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"no record\0",
        to_text(Record.of(Deal.shuffled(4, 1))).encode() + b"\0\x09",
        bytes(10**6),
    ],
    ids=["empty", "no record", "no such move", "huge"],
)
def test_a_sound_stream_of_anything_else_is_damaged_too(content):
    assert fault("deal=1" + link._to_digits(zlib.compress(content))) == "link_damaged"


def test_a_later_version_is_named():
    assert fault(STORED[0].replace("=1", "=2")) == "link_too_new"


def test_an_upload_takes_a_link_and_names_it_as_it_would_the_record():
    assert read_upload(STORED[0].encode())[:2] == read_upload(MATCH)[:2]
