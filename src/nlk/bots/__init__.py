"""Computer players: :func:`make_bot` builds one by name, and :class:`Bot` is their interface."""

from nlk.bots.failure import BotFailure
from nlk.bots.interface import Bot, Limits
from nlk.bots.roster import BOT_NAMES, LEVELS, built_in_bot
from nlk.bots.spec import make_bot

__all__ = ["BOT_NAMES", "LEVELS", "Bot", "BotFailure", "Limits", "built_in_bot", "make_bot"]
