"""A whole deal as scenes, to step through."""

from nlk.compat import TypedDict
from nlk.display.scenes import Scene, scene
from nlk.display.steps import Played, steps_after
from nlk.record import Record, Seal
from nlk.rules import HouseRules, View


class Replay(TypedDict):
    """A whole deal with every hand open: ``scenes[n]`` is the deal after ``n`` moves.

    ``bot_moves`` are the steps, counted from 0, that a bot made for a person. ``weakened_moves``
    are those for which a server's bot searched less than it should, and ``replaced_moves`` those
    that ``greedy`` made for it.
    """

    names: tuple[str, ...]
    bots: list[str | None]
    date: str | None
    dealer: int | None
    rules: HouseRules
    seal: Seal | None
    undos: int
    bot_moves: list[int]
    weakened_moves: list[int]
    replaced_moves: list[int]
    scenes: list[Scene]
    steps: list[Played]


def replay_of(record: Record, index: int = 0) -> Replay:
    """The replay of one of a record's deals."""
    deal = record.match.deals[index]
    return {
        "names": record.names,
        "bots": [record.bots.get(seat) for seat in range(len(record.names))],
        "date": record.date,
        "dealer": deal.dealer,
        "rules": record.match.rules,
        "seal": record.seals.get(index),
        "undos": record.undos.get(index, 0),
        "bot_moves": [*record.bot_moves.get(index, ())],
        "weakened_moves": [*record.weakened_moves.get(index, ())],
        "replaced_moves": [*record.replaced_moves.get(index, ())],
        "scenes": [scene(view) for view in every_view(deal.view)],
        "steps": steps_after(deal.view, 0),
    }


def every_view(view: View) -> list[View]:
    """The deal before its first move and after each. The last is ``view``, conceded or not."""
    views = [View.at(view.start)]
    for step in view.steps:
        views.append(views[-1].play(step.move))
    return [*views[:-1], view]
