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

LEVELS = ("beginner", "casual", "skilled", "expert")
"""The names of the bots that a table offers as opponents, from weak to strong."""

BOT_NAMES = tuple(_MAKERS)
"""Every name that :func:`make_bot` takes: the levels, ``random``, ``greedy`` and ``best``."""


def make_bot(name: str = "best", seed: int | None = None) -> Bot:
    """Make one of the built-in bots.

    ``random``, ``greedy`` and ``beginner`` need no engine. The others load it for their first real
    choice, which takes about a minute the first time on a machine and a second or two after that.

    Args:
        name: One of :data:`BOT_NAMES`.
        seed: Makes ``random`` repeatable. The other bots use no chance.

    Returns:
        A bot, which may play any seat of any number of deals.

    Raises:
        NlkError: No bot has that name.

    Examples:
        >>> from nlk import Deal
        >>> deal, bot = Deal.shuffled(4), make_bot("greedy")
        >>> bot.choose(deal.view) in deal.legal_moves()
        True
    """
    if name not in _MAKERS:
        raise NlkError(f"there is no bot named {quote(name)} (known: {', '.join(BOT_NAMES)})")
    return _MAKERS[name](seed)
