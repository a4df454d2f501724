"""Write a record in the text format."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

from nlk.record.document import deal_marks, deal_setup
from nlk.record.positions import rules_to_json
from nlk.record.record import Record, version_of
from nlk.record.seal import Seal
from nlk.rules import Deal, Ending, Keep, Result
from nlk.rules.house_rules import RULES_VERSION

_MOVES_PER_LINE = 16
_CARDS_PER_LINE = 22


def to_text(record: Record) -> str:
    """The record in the text format, for people. :func:`parse_record` reads it back.

    Examples:
        >>> from nlk import Deal
        >>> to_text(Record.of(Deal.shuffled(4, 1).concede(2))).splitlines()[-1]
        'Result: seat 2 concedes'
    """
    deals = range(len(record.match.deals))
    return text_around(record, [deal_to_text(record, index) for index in deals])


def text_around(record: Record, deals: list[str]) -> str:
    """The record's text, given that of its deals."""
    lines = [f"NLK record {version_of(record)}", f"Rules version: {RULES_VERSION}"]
    tags = {"Event": record.event, "Date": record.date}
    lines += [f"{name}: {_label(value)}" for name, value in tags.items() if value is not None]
    lines += [f"Seat {seat}: {_label(name)}" for seat, name in enumerate(record.names)]
    lines += [f"Bot {seat}: {_label(bot)}" for seat, bot in sorted(record.bots.items())]
    lines += [_line(rule, value) for rule, value in rules_to_json(record.match.rules).items()]
    return "\n\n".join(["\n".join(lines), *deals]) + "\n"


def deal_to_text(record: Record, index: int) -> str:
    deal = record.match.deals[index]
    lines = [f"Deal {index + 1}", *_setup(deal, record.seals.get(index))]
    lines += [_line(name, value) for name, value in deal_marks(record, index).items()]
    lines += ["Moves:", *_moves(deal)]
    if deal.result:
        lines.append(f"Result: {_result(deal.result)}")
    return "\n".join(lines)


def _label(text: str) -> str:
    """Quoted only where the reader would otherwise change it."""
    bare = text == text.strip() and not any(mark in text for mark in '#＃"')
    return text if bare else json.dumps(text, ensure_ascii=False)


def _setup(deal: Deal, seal: Seal | None) -> Iterator[str]:
    setup = deal_setup(deal, seal)
    position = setup.pop("position", {})
    for key in ("players", "rules", "phase"):
        position.pop(key, None)
    for key in ("stacks", "hands"):
        for seat, cards in enumerate(position.pop(key, [])):
            yield _line(f"{key.removesuffix('s')} {seat}", cards)
    sealed = setup.pop("seal", {})
    for key, value in (position | setup | sealed).items():
        if value not in (None, []) and value is not False:
            yield _line(key, value)


def _line(key: str, value: Any) -> str:
    name = key.replace("_", " ").capitalize()
    if isinstance(value, list):
        rows = textwrap.wrap(" ".join(map(str, value)), 3 * _CARDS_PER_LINE)
        value = ("\n" + " " * (len(name) + 2)).join(rows)
    return f"{name}: {'yes' if value is True else value}".rstrip()


def _moves(deal: Deal) -> Iterator[str]:
    """A line for each turn of phase 1, then for each trick that is set aside or 16 moves."""
    line: list[str] = []
    for step in deal.view.steps:
        line = line or [f"[{step.seat}]"]
        line.append(str(step.move))
        ends_line = isinstance(step.move, Keep) or step.began_shedding or step.set_aside
        if ends_line or len(line) > _MOVES_PER_LINE:
            yield " ".join(line)
            line = []
        if step.began_shedding:
            yield f"# Phase 2: {step.card.suit.name.lower()} are trump."
    if line:
        yield " ".join(line)


def _result(result: Result) -> str:
    if result.loser is None:
        return "draw"
    return f"seat {result.loser} {'concedes' if result.ending == Ending.CONCEDED else 'loses'}"
