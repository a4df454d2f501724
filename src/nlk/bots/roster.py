"""The built-in bots, by their names."""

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
    "expert": lambda _seed: SearchBot(is_thrifty=True),
    "best": lambda _seed: SearchBot(),
}

LEVELS = ("beginner", "casual", "skilled", "expert")
"""The names of the bots that a table offers as opponents, from weak to strong."""

BOT_NAMES = tuple(_MAKERS)
"""The names of the built-in bots: the levels, ``random``, ``greedy`` and ``best``."""


def built_in_bot(name: str, seed: int | None = None) -> Bot:
    """The bot with exactly this name, which may come from a record, a link or a message.

    Unlike :func:`make_bot` it takes no options, so a name never reaches code, a program or a file.

    Raises:
        NlkError: The name is not one of :data:`BOT_NAMES`.
    """
    if name not in BOT_NAMES:
        raise NlkError(f"there is no bot named {quote(name)} (known: {', '.join(BOT_NAMES)})")
    return _MAKERS[name](seed)
