"""Named players behind one small interface."""

from nlk.bots.interface import Bot, Limits
from nlk.bots.roster import BOT_NAMES, make_bot

__all__ = ["BOT_NAMES", "Bot", "Limits", "make_bot"]
