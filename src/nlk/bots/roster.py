"""The bots that have names."""

from collections.abc import Callable

from nlk.bots.interface import Bot
from nlk.bots.simple import GreedyBot, RandomBot
from nlk.rules import NlkError
from nlk.rules.errors import quote

_MAKERS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "greedy": lambda _seed: GreedyBot(),
    "best": lambda _seed: GreedyBot(),
}

BOT_NAMES = tuple(_MAKERS)


def make_bot(name: str = "best", seed: int | None = None) -> Bot:
    """A new bot, by one of the names in ``BOT_NAMES``."""
    if name not in _MAKERS:
        raise NlkError(f"there is no bot named {quote(name)} (known: {', '.join(BOT_NAMES)})")
    return _MAKERS[name](seed)
