"""Positions in the engine protocol's JSON."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from nlk.record.codes import Content, Json, Place
from nlk.record.fields import Field, FieldError
from nlk.rules import (
    Card,
    Collecting,
    HouseRules,
    NlkError,
    Position,
    Shedding,
    Suit,
    View,
    full_deck,
    parse_move,
)
from nlk.rules.cards import check_cards
from nlk.rules.errors import located, quote
from nlk.rules.house_rules import CHOICES


def position_to_json(position: Position) -> dict[str, Any]:
    """The position as the protocol writes it, ready for ``json.dumps``."""
    common = {"players": position.players, "rules": rules_to_json(position.rules)}
    if isinstance(position, Collecting):
        return common | {
            "phase": 1,
            "turn": position.turn,
            "stacks": [notation(stack) for stack in position.stacks],
            "drawn": str(position.drawn) if position.drawn else None,
            "must_draw": position.must_draw,
        }
    return common | {
        "phase": 2,
        "turn": position.turn,
        "trump": str(position.trump),
        "hands": [notation(sorted(hand)) for hand in position.hands],
        "table": notation(position.table),
        "trick_size": position.trick_size,
        "played": position.played,
    }


def position_from_json(data: object) -> Position:
    """Read and check a position of the engine protocol.

    Args:
        data: What ``json.loads`` or :func:`position_to_json` returned.

    Raises:
        NlkError: If a field is missing or wrong, or the position cannot occur. It names the field.

    Examples:
        >>> print(position_from_json({
        ...     "players": 4, "phase": 2, "turn": 1, "trump": "h", "table": ["7c"],
        ...     "trick_size": 2, "played": 1, "hands": [["Ad"], ["8c"], [], []]}))
        Seat 0: A♦
        ▶ Seat 1: 8♣
        Seat 2
        Seat 3
        Trump ♥, trick 1 of 2: 7♣
    """
    return read_position(Field(data, ("position",)))


def view_to_json(view: View) -> dict[str, Any]:
    """A view as the ``position`` and ``moves`` of a request in the engine protocol.

    The moves reach back only as far as a position could repeat, which is all that an engine needs.
    """
    position, moves = view.recent()
    return {"position": position_to_json(position), "moves": [str(move) for move in moves]}


def view_from_json(request: object) -> View:
    """The deal that a request of the protocol asks about: its ``position``, after its ``moves``.

    Args:
        request: What ``json.loads`` or :func:`view_to_json` returned. ``moves`` may be left out.

    Raises:
        NlkError: If the position cannot be read, or the rules refuse a move.
    """
    return read_view(Field(request))


def read_view(request: Field) -> View:
    view = View.at(read_position(request["position"]))
    for move in request.get("moves", []):
        text = move.of(str)
        try:
            view = view.play(parse_move(text))
        except NlkError as error:
            cause = located(error, Place.REQUESTED_MOVE, move=quote(text))
            raise FieldError(move.path, cause) from error
    return view


def notation(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def rules_to_json(rules: HouseRules) -> dict[str, str]:
    return {name: getattr(rules, name) for name in CHOICES}


def read_rules(field: Field) -> HouseRules:
    field.check_keys(CHOICES, Json.UNKNOWN_RULE)
    chosen: dict[str, Any] = {}
    for name in field.of(dict):
        with field[name].locating_errors():
            chosen[name] = field[name].of(str)
            HouseRules(**chosen)
    return HouseRules(**chosen)


def read_position(field: Field) -> Position:
    players = field["players"].of(int)
    with field["players"].locating_errors():
        full_deck(players)
    rules = read_rules(field.get("rules", {}))
    phase = field["phase"].of(int)
    if phase not in (1, 2):
        raise field["phase"].error(Content.BAD_PHASE)
    with field.locating_errors():
        position = (_collecting if phase == 1 else _shedding)(field, players, rules)
        position.check()
    return position


def _collecting(field: Field, players: int, rules: HouseRules) -> Position:
    return Collecting(
        stacks=_one_per_seat(field["stacks"], players),
        turn=field["turn"].of(int),
        drawn=None if field["drawn"].value is None else field["drawn"].card(),
        must_draw=field["must_draw"].of(bool),
        rules=rules,
    )


def _shedding(field: Field, players: int, rules: HouseRules) -> Position:
    hands = _one_per_seat(field["hands"], players)
    # Before the hands become sets, which would hide a card that one of them lists twice.
    check_cards(chain(*hands), players)
    if field["trump"].of(str) not in list(Suit):
        raise field["trump"].error(Content.BAD_TRUMP)
    return Shedding(
        hands=tuple(map(frozenset, hands)),
        turn=field["turn"].of(int),
        trump=Suit(field["trump"].of(str)),
        table=field["table"].cards(),
        trick_size=field["trick_size"].of(int),
        played=field["played"].of(int),
        rules=rules,
    )


def _one_per_seat(field: Field, players: int) -> tuple[tuple[Card, ...], ...]:
    if len(field.of(list)) != players:
        raise field.error(Content.SEAT_COUNT, count=len(field.of(list)), players=players)
    return tuple(cards.cards() for cards in field)
