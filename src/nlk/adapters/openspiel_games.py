"""A view in OpenSpiel's terms: the parameters of its game, and the actions that lead to it.

OpenSpiel takes a state to be its game and its history. So a deal that does not begin as the usual
game does belongs to a game whose parameter ``start`` is that position.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from nlk.adapters.encoding import action_of
from nlk.display import every_view
from nlk.kernel.numbering import NUMBER_OF
from nlk.record import position_from_json, position_to_json
from nlk.rules import Collecting, Draw, HouseRules, NlkError, Position, View
from nlk.rules.cards import MIN_PLAYERS
from nlk.rules.house_rules import CHOICES

DEFAULTS = {"players": MIN_PLAYERS, **asdict(HouseRules())}


def parameters_for(view: View) -> dict[str, Any]:
    start = view.start
    parameters = {"players": start.players, **asdict(start.rules)}
    return parameters if _is_usual(start) else parameters | {"start": _as_text(start)}


def rules_in(parameters: dict[str, Any]) -> HouseRules:
    return HouseRules(**{rule: parameters[rule] for rule in CHOICES})


def start_in(parameters: dict[str, Any]) -> View | None:
    """The view in which the game begins, or ``None`` if it begins with the dealing."""
    if not parameters.get("start"):
        return None
    return _read_start(parameters["start"], parameters["players"], rules_in(parameters))


def actions_to(view: View) -> Iterator[int]:
    """The actions of chance and the players, from the initial state of the view's game."""
    if _is_usual(start := view.start):
        assert isinstance(start, Collecting)
        yield from (NUMBER_OF[card] for [card] in start.stacks)
    for before, step in zip(every_view(view), view.steps, strict=False):
        yield action_of(before, step.move)
        if isinstance(step.move, Draw):
            yield NUMBER_OF[step.card]


def describe(view: View) -> str:
    """A line that no other view has."""
    moves = (str(step.move) for step in view.steps)
    return " ".join([_as_text(view.start), *moves]) + "\n"


def _is_usual(start: Position) -> bool:
    """Whether the usual game's dealing can lead to it: one card each, and seat 0 to begin."""
    if not isinstance(start, Collecting) or start.turn or start.drawn or start.must_draw:
        return False
    return all(len(stack) == 1 for stack in start.stacks)


def _as_text(position: Position) -> str:
    """The protocol's JSON with semicolons, as a comma would end a parameter in a game's name."""
    return json.dumps(position_to_json(position), separators=(";", ":"))


@lru_cache(maxsize=64)  # OpenSpiel makes an initial state for every clone.
def _read_start(text: str, players: int, rules: HouseRules) -> View:
    try:
        position = position_from_json(json.loads(text.replace(";", ",")))
    except json.JSONDecodeError as error:
        raise NlkError(f"start is not a position's JSON: {error.msg}") from None
    if (position.players, position.rules) != (players, rules):
        raise NlkError("start must have the game's players and house rules")
    return View.at(position)
