"""Optional parts, and what to say when one is not installed."""

from importlib.util import find_spec

from nlk.rules import NlkError


class MissingExtra(NlkError, ImportError):
    """A library that only one of nlk's extras brings."""


def require(extra: str, *modules: str) -> None:
    """Raise :class:`MissingExtra`, which says how to install it, if a module is missing."""
    if missing := [module for module in modules if not find_spec(module)]:
        raise MissingExtra(
            f"this needs {missing[0]}, which comes with the {extra} extra. "
            f"In nlk's folder, run: pip install '.[{extra}]'"
        )
