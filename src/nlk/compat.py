"""The one import from outside the standard library that the browser's share of nlk may try.

Before Python 3.12, pydantic can describe only the ``TypedDict`` of ``typing_extensions``. Where
that package is missing, so is pydantic, and the standard one will do.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import TypedDict
else:
    try:
        from typing_extensions import TypedDict
    except ImportError:
        from typing import TypedDict

__all__ = ["TypedDict"]
