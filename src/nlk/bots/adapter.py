"""Fits a bot as its author wrote it to the interface, and checks its answers."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from nlk.bots.failure import BotFailure, raised
from nlk.bots.interface import NO_LIMITS, Limits
from nlk.rules import Move, NlkError, View, parse_move
from nlk.rules.errors import quote

_SEEDS = 2**32  # NumPy's ``seed`` and ``RandomState`` take no more.


class OwnBot:
    """An author's bot. It returns a legal move or raises a :class:`BotFailure`.

    Args:
        written: An object with ``choose``; a class or function that makes one, and may take a
            ``seed``; or a function that is itself a ``choose``.
        seed: For the class or function that takes one.
    """

    def __init__(self, written: Any, seed: int | None = None) -> None:
        bot = _construct(written, seed) if _is_maker(written) else written
        self._ask = _with_limits(getattr(bot, "choose", bot))

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        try:
            answer = self._ask(view, limits)
        except (Exception, SystemExit) as error:
            raise raised(error) from error
        return _legal_move(answer, view)


def _is_maker(written: Any) -> bool:
    if inspect.isclass(written):
        return True
    if hasattr(written, "choose"):
        return False
    first = next(iter(_parameters(written)), None)
    return first == "seed" or (_accepts(written) and first != "view")


def _construct(maker: Callable[..., Any], seed: int | None) -> Any:
    arguments: dict[str, int | None] = {}
    if "seed" in _parameters(maker) and (seed is not None or not _accepts(maker)):
        arguments["seed"] = None if seed is None else seed % _SEEDS
    try:
        return maker(**arguments)
    except (Exception, SystemExit) as error:
        raise raised(error) from error


def _with_limits(choose: Any) -> Callable[[View, Limits], object]:
    """``choose`` as a function of the view and the limits, whether it takes those or not."""
    parameters = _parameters(choose)
    if "limits" in parameters and _accepts(choose, View, limits=NO_LIMITS):
        return lambda view, limits: choose(view, limits=limits)
    # A second parameter with another name and another default, such as depth=2, is the author's.
    expects_limits = any(isinstance(one.default, Limits) for one in parameters.values())
    if _accepts(choose, View) and not expects_limits:
        return lambda view, _limits: choose(view)
    if _accepts(choose, View, NO_LIMITS):
        return lambda view, limits: choose(view, limits)
    raise BotFailure("is no bot: it needs a method choose(self, view)")


def _parameters(function: Any) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except (TypeError, ValueError):
        return {}


def _accepts(function: Any, /, *arguments: object, **named: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments, **named)
    except TypeError:
        return False
    except ValueError:  # Compiled code may have no signature, and is then called in the usual way.
        return len(arguments) == 2
    return True


def _legal_move(answer: object, view: View) -> Move:
    moves = view.legal_moves()
    try:
        move = parse_move(answer) if isinstance(answer, str) else answer
    except NlkError:
        move = None
    if not isinstance(move, Move):
        hint = f"return one of view.legal_moves(), or its notation, such as '{moves[0]}'"
        raise BotFailure(f"answered with no move: {quote(answer)} ({hint})")
    if move not in moves:
        raise BotFailure(f"played illegally: {move} (legal: {' '.join(map(str, moves))})")
    return move
