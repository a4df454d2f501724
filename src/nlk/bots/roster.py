"""The bots that have names."""

from collections.abc import Callable

from nlk.bots.interface import Bot
from nlk.bots.searching import SearchBot
from nlk.bots.simple import GreedyBot, RandomBot
from nlk.rules import NlkError
from nlk.rules.errors import quote

_MAKERS: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "greedy": lambda _seed: GreedyBot(),
    "beginner": lambda _seed: GreedyBot(),
    "casual": lambda _seed: SearchBot(searches=False, collects=False),
    "skilled": lambda _seed: SearchBot(searches=False),
    "expert": lambda _seed: SearchBot(),
    "best": lambda _seed: SearchBot(),
}

# For people, from weak to strong.
LEVELS = ("beginner", "casual", "skilled", "expert")
BOT_NAMES = tuple(_MAKERS)


def make_bot(name: str = "best", seed: int | None = None) -> Bot:
    """A new bot, by one of the names in ``BOT_NAMES``."""
    if name not in _MAKERS:
        raise NlkError(f"there is no bot named {quote(name)} (known: {', '.join(BOT_NAMES)})")
    return _MAKERS[name](seed)
