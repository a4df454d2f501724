"""Computer players: :func:`make_bot` builds one by name, and :class:`Bot` is their interface."""

from nlk.bots.interface import Bot, Limits
from nlk.bots.roster import BOT_NAMES, LEVELS, make_bot

__all__ = ["BOT_NAMES", "LEVELS", "Bot", "Limits", "make_bot"]
