"""What only a lone player among bots may do: undo, skip the wait, have an ending played out."""

from dataclasses import replace

from nlk import engine
from nlk.rules import Move, Shedding, View
from nlk.table.events import MovesUndone
from nlk.table.refusals import Refused, TableRefusal
from nlk.table.state import Table

# About a tenth of a second. An ending that needs more is offered a few moves later.
_PROOF_NODES = 1_000_000
# The search only chooses among the moves that the solver allows, or looks for the hardest defence.
_SEARCH_NODES = 200


def undo_step(table: Table) -> int | None:
    """The step that an undo would go back to, if there is one.

    That is the player's latest choice, since a forced move would only have to be made again.
    Asking to have the ending played out counts as a choice, and the moves made for it do not.
    """
    current = table.live_round
    if not current:
        return None
    if current.played_out_at is not None:
        return current.played_out_at
    return table.choices[-1] if table.choices else None


def undo(table: Table) -> Table:
    """Take moves back. The sealed deck stays, so the same cards will be drawn again."""
    if not table.deal or (step := undo_step(table)) is None:
        raise Refused(TableRefusal.NOTHING_TO_UNDO)
    rewound = replace(
        table,
        deal=table.deal.rewind(step),
        choices=tuple(choice for choice in table.choices if choice < step),
        events=(*table.events, MovesUndone(step)),
    )
    handovers = tuple(one for one in table.round.handovers if one.step < step)
    return rewound.with_round(
        undos=table.undos + 1,
        skipped_at=None,
        played_out_at=None,
        handovers=handovers,
        weakened_steps=tuple(at for at in table.round.weakened_steps if at < step),
        replaced_steps=tuple(at for at in table.round.replaced_steps if at < step),
    )


def skip(table: Table, step: int) -> Table:
    """Let the bots hurry, for a player who asked when ``step`` moves had been made."""
    skipping = table.with_round(skipped_at=min(step, table.step))
    return skipping if is_skipping(skipping) and not is_skipping(table) else table


def is_skipping(table: Table) -> bool:
    """A skip lasts until the player has to move, which they never do if out or played out for."""
    current, deal = table.live_round, table.deal
    if not current or not deal or current.skipped_at is None:
        return False
    if current.played_out_at is not None:
        return current.skipped_at >= current.played_out_at
    movers = [step.seat for step in deal.view.steps[current.skipped_at :]]
    return current.lone_seat not in (*movers, deal.turn)


def play_out(table: Table) -> Table:
    """Let the engine make the player's remaining moves."""
    return table.with_round(played_out_at=table.step)


def is_playing_out(table: Table) -> bool:
    return table.live_round is not None and table.round.played_out_at is not None


def is_solvers_turn(table: Table) -> bool:
    return bool(is_playing_out(table) and table.deal and table.deal.turn == table.round.lone_seat)


def is_proved(view: View) -> bool:
    """Whether the solver can tell who loses. This thinks, so a server calls it on a thread."""
    position = view.position
    if view.result or not isinstance(position, Shedding) or len(position.holders) != 2:
        return False
    try:
        return engine.solve(position, _PROOF_NODES).loser is not None
    except engine.BeyondSolver:
        return False


def solvers_move(view: View) -> Move:
    """Perfect play in a proved ending. This thinks too, with room for a reply's harder proof."""
    return engine.evaluate(view, _SEARCH_NODES, solver_nodes=10 * _PROOF_NODES).move
