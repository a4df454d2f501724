"""A record as plain data. The text and JSON formats are two spellings of this one document."""

from typing import Any

from nlk.record.positions import (
    notation,
    position_to_json,
    rules_to_json,
)
from nlk.record.record import (
    Record,
    move_marks,
    version_of,
)
from nlk.record.seal import Seal
from nlk.rules import Deal, full_deck
from nlk.rules.house_rules import RULES_VERSION

FORMAT_NAME = "nlk-record"
UNKNOWN_REST = "?"


def document_head(record: Record) -> dict[str, Any]:
    """All that a record says before its deals."""
    tags = {"event": record.event, "date": record.date}
    return {
        "format": FORMAT_NAME,
        "version": version_of(record),
        "rules_version": RULES_VERSION,
        **{name: value for name, value in tags.items() if value is not None},
        "players": [
            {"name": name} | ({"bot": record.bots[seat]} if seat in record.bots else {})
            for seat, name in enumerate(record.names)
        ],
        "rules": rules_to_json(record.match.rules),
    }


def deal_document(record: Record, index: int) -> dict[str, Any]:
    deal = record.match.deals[index]
    play = {"moves": [str(step.move) for step in deal.view.steps], "result": _result(deal)}
    return deal_setup(deal, record.seals.get(index)) | deal_marks(record, index) | play


def deal_setup(deal: Deal, seal: Seal | None) -> dict[str, Any]:
    """All that a record says of a deal before its first move."""
    setup: dict[str, Any]
    if deal.deck is None:
        setup = {"position": position_to_json(deal.view.start), "talon": notation(deal.talon)}
    else:
        whole = len(deal.deck) == len(full_deck(deal.position.players))
        setup = {
            "dealer": deal.dealer,
            "deck": notation(deal.deck) + ([] if whole else [UNKNOWN_REST]),
        }
    if seal:
        setup["seal"] = {"hash": seal.hash, "salt": seal.salt, "cut": seal.cut}
    return setup


def deal_marks(record: Record, index: int) -> dict[str, Any]:
    """The help that players had in a deal, and bots' shortfalls. A file counts moves from 1."""
    marks = {
        "undos": record.undos.get(index),
        "hints": list(record.hints.get(index, ())),
    }
    for mark, by_deal in move_marks(record).items():
        marks[mark] = [step + 1 for step in by_deal.get(index, ())]
    return {name: value for name, value in marks.items() if value}


def _result(deal: Deal) -> dict[str, Any] | None:
    return {"loser": deal.result.loser, "ending": str(deal.result.ending)} if deal.result else None
