"""Play a deal out several times, and average the results."""

from nlk.engine.core import LEAF_SLOTS, Core
from nlk.kernel.numbering import view_numbers
from nlk.rules import View


def play_out(core: Core, view: View, times: int, seed: int) -> tuple[float, ...]:
    """Each seat's mean share of the loss."""
    core.call("clear_solver", LEAF_SLOTS)
    core.send([(seed + 2**63) % 2**64 - 2**63])  # Its low 64 bits, as a signed number.
    core.call("seed_playouts")
    core.send(view_numbers(view))
    results = []
    for _ in range(times):
        core.call("play_out")
        results.append(core.receive(view.position.players))
    return tuple(sum(of_seat) / len(results) for of_seat in zip(*results, strict=True))
