"""What a bot did wrong, with the part of the traceback that its author wrote."""

import traceback
from collections.abc import Callable
from pathlib import Path

from nlk.rules import NlkError

_PACKAGE = Path(__file__).parent
_MAX_MESSAGE = 200


class BotFailure(NlkError):
    """A bot raised an exception, hung, crashed or did not answer with a legal move.

    The message has no subject, as in ``raised KeyError: 7``. The kind of fault stands before the
    first colon.

    Attributes:
        trace: The traceback as text, or what a program wrote to standard error during the move.
            It may be empty, and it survives pickling.
    """

    trace = ""

    @property
    def kind(self) -> str:
        """The kind of fault, such as ``hung`` or ``raised KeyError``."""
        return str(self).partition(":")[0]

    def report(self, bot: str) -> str:
        """The failure of the bot with this name as a sentence, and then its traceback."""
        return f"{bot} {self}\n{self.trace}".rstrip()


def raised(error: BaseException) -> BotFailure:
    """The failure of a bot whose code raised ``error``."""
    details = traceback.TracebackException.from_exception(error)
    while details.stack and is_machinery(details.stack[0].filename):
        del details.stack[0]
    message = " ".join(str(error).split())[:_MAX_MESSAGE]
    failure = BotFailure(f"raised {type(error).__name__}: {message}".removesuffix(": "))
    failure.trace = "".join(details.format())
    return failure


def is_machinery(filename: str) -> bool:
    return "importlib" in filename or Path(filename).parent == _PACKAGE


class FailureLog:
    """Tells of a bot's faults through ``say``, each only the first time that it happens."""

    def __init__(self, bot: str, say: Callable[[str], object]) -> None:
        self._bot, self._say = bot, say
        self._told: set[tuple[str, ...]] = set()

    def tell(self, failure: BotFailure) -> None:
        # A fault is its kind and its line, as the message may differ from move to move.
        places = [line for line in failure.trace.splitlines() if line.startswith('  File "')]
        fault = (failure.kind, *places[-1:])
        if fault not in self._told:
            self._told.add(fault)
            self._say(failure.report(self._bot))
