"""Read the expected play out of a finished search's tree. This is plain Python."""

from collections.abc import Iterator

from nlk.kernel.jit import Struct
from nlk.kernel.numbering import move_at
from nlk.rules import Draw, Move, Position


def principal_variation(tree: Struct, position: Position) -> Iterator[Move]:
    """The most visited move at each turn. It stops before a draw, whose card is unknown."""
    nodes = tree["nodes"]
    node = nodes[0]
    while node["child_count"] and not node["is_chance"]:
        children = nodes[node["first_child"] :][: node["child_count"]]
        node = max(children, key=lambda child: (child["visits"], child["prior"]))
        move = move_at(int(node["move"]), position)
        if isinstance(move, Draw):
            return
        yield move
