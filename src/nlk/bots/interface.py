"""The interface that every bot has, and the limits on its thinking."""

from dataclasses import dataclass
from typing import Protocol

from nlk.rules import Move, View


@dataclass(frozen=True, slots=True)
class Limits:
    """How much a bot may think about one move. Bots that do not search ignore it.

    With both limits, the search ends at whichever comes first. With neither, it has up to 3,000
    nodes: ``expert`` spends fewer where its fate is all but decided.

    Attributes:
        ms: The most time, in milliseconds.
        nodes: The most work, counted in evaluations of the network. Under this limit alone, a
            seeded bot always makes the same move in the same view.

    Examples:
        >>> Limits(nodes=500)
        Limits(ms=None, nodes=500)
    """

    ms: float | None = None
    nodes: int | None = None


NO_LIMITS = Limits()


class Bot(Protocol):
    """A computer player. Any object with this ``choose`` method is one; it need not inherit.

    A bot is given a :class:`~nlk.View`, which lacks the talon's order, so it cannot cheat.
    Wherever NLK takes a bot, its ``choose`` may leave out ``limits``, and return a move's notation.

    Examples:
        >>> from nlk import Deal
        >>> class FirstMove:
        ...     def choose(self, view, limits=Limits()):
        ...         return view.legal_moves()[0]
        >>> deal = Deal.shuffled(4)
        >>> len(deal.play(FirstMove().choose(deal.view)).view.steps)
        1
    """

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        """Choose a move for the player whose turn it is.

        Args:
            view: A deal that is not over.
            limits: How much the bot may think.

        Returns:
            One of ``view.legal_moves()``.
        """
        ...
