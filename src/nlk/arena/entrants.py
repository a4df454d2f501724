"""The bots of an arena: whatever ``make_bot`` takes, and outside programs."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, replace

from nlk.bots import BOT_NAMES, Limits
from nlk.bots.interface import NO_LIMITS
from nlk.bots.outside import OutsideBot, can_run, split_command
from nlk.bots.spec import BotLike, BotSpec, blaming, names_a_bot, parse_bot
from nlk.rules import NlkError
from nlk.rules.errors import quote


@dataclass(frozen=True)
class Entrant(BotSpec):
    """One bot in an arena. With neither ``name`` nor ``code``, ``spec`` is a program's command."""

    @property
    def is_program(self) -> bool:
        return not self.name and not self.code

    def outside(self, timeout: float) -> OutsideBot:
        return OutsideBot(self.spec, timeout)


def parse_entrant(bot: BotLike, limits: Limits = NO_LIMITS) -> Entrant:
    """Read a bot as the user names it. ``limits`` apply unless it has its own."""
    if isinstance(bot, str) and _is_command(bot):
        return Entrant(bot, limits)
    entrant = Entrant(**vars(parse_bot(bot)))
    if entrant.code:
        with blaming(entrant.spec), redirect_stdout(sys.stderr):
            entrant.make(0)  # Fail here and once, not in every deal on every worker.
    return replace(entrant, limits=limits) if entrant.limits == NO_LIMITS else entrant


def _is_command(text: str) -> bool:
    if names_a_bot(text):
        # A command may end as a bot's name does: nlk engine --bot mine.py:Bot
        first, *rest = text.split()
        return bool(rest) and can_run(first.strip("\"'"))
    words = split_command(text)
    if not words or not can_run(words[0]):
        raise NlkError(
            f"{quote(text, 80)} is neither a bot ({', '.join(BOT_NAMES)}, module:Class or "
            "file.py:Class) nor a program that can be run"
        )
    return True
