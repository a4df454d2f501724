"""Play a deal out: several times to its end, or once for a while."""

from nlk.engine.core import LEAF_SLOTS, Core
from nlk.engine.results import Playout
from nlk.kernel.numbering import view_numbers
from nlk.rules import View

_NO_LIMIT = 1 << 50


def play_out(core: Core, view: View, times: int, seed: int) -> tuple[float, ...]:
    """Each seat's mean share of the loss."""
    _prepare(core, view, seed)
    results = []
    for _ in range(times):
        core.call("play_out", _NO_LIMIT)
        results.append(core.receive(view.position.players))
    return tuple(sum(of_seat) / len(results) for of_seat in zip(*results, strict=True))


def truncated_playout(core: Core, view: View, nodes: int, seed: int) -> Playout:
    _prepare(core, view, seed)
    spent = core.call("play_out", nodes)
    return Playout(tuple(core.receive(view.position.players)), spent)


def _prepare(core: Core, view: View, seed: int) -> None:
    core.call("clear_solver", LEAF_SLOTS)
    core.send([(seed + 2**63) % 2**64 - 2**63])  # Its low 64 bits, as a signed number.
    core.call("seed_playouts")
    core.send(view_numbers(view))
