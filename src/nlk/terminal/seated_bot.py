"""A bot at the terminal's table, where a fault must not end the game."""

from nlk import engine
from nlk.bots import BOT_NAMES, BotFailure
from nlk.bots.failure import FailureLog
from nlk.bots.guard import choose_safely
from nlk.bots.spec import BotSpec, make_bot
from nlk.rules import Move, View


class SeatedBot:
    """The bot of one seat. ``greedy`` makes the moves at which it fails, and ``failures`` is told.

    A bot that the user wrote or gave options to may think for as long as it likes.
    """

    def __init__(self, spec: BotSpec, seed: int | None, failures: FailureLog) -> None:
        self._bot, self._failures = make_bot(spec, seed), failures
        self._is_timed = spec.spec in BOT_NAMES
        self.needs_engine = spec.needs_engine

    def choose(self, view: View) -> Move | None:
        """Its move, or ``None`` if ``greedy`` must make it."""
        if self._is_timed or (self.needs_engine and not engine.is_ready()):
            return choose_safely(self._bot, view)
        try:
            return self._bot.choose(view)
        except BotFailure as failure:
            self._failures.tell(failure)
            return None


class AbsentBot:
    """A saved game's bot that is not at hand, so that ``greedy`` makes all its moves."""

    needs_engine = False

    def choose(self, view: View) -> Move | None:
        return None
