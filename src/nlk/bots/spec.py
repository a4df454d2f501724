"""The one way to name a bot, for ``make_bot`` and every command.

A name can run code, so it must be the user's own. One from a record, a link or a message goes to
``built_in_bot`` or :func:`recorded_bot`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from nlk import engine
from nlk.bots import own
from nlk.bots.adapter import OwnBot
from nlk.bots.failure import BotFailure
from nlk.bots.interface import NO_LIMITS, Bot, Limits
from nlk.bots.roster import BOT_NAMES, built_in_bot
from nlk.bots.searching import SearchBot
from nlk.rules import Move, NlkError, View
from nlk.rules.errors import quote

# A file's path may have colons of its own, as on Windows.
_OWN = re.compile(r"(?P<place>[\w.-]+|.+?\.py):(?P<attribute>[^\W\d][\w.]*)(:(?P<options>\w+=.*))?")
_NEXT_OPTION = re.compile(r",(?=\w+=)")
_SPACED_OPTION = re.compile(r"\s*([:,])\s*(\w+)\s*=\s*")
_NUMBERS = {
    "nodes": (r"[0-9]{1,12}", "a whole number of 1 to 12 digits, such as 1000"),
    "ms": (r"[0-9]{1,9}(\.[0-9]+)?", "a number from 0 to 999999999 in digits, such as 20 or 2.5"),
}
_MODEST_LIMIT = "(nodes=[0-9]{1,6}|ms=[0-9]{1,4})"
_RECORDED = re.compile(rf"(?P<name>\w+)(:(?P<options>{_MODEST_LIMIT}(,{_MODEST_LIMIT})?))?")

BotLike: TypeAlias = "str | Bot | Callable[..., Any] | BotSpec"


@dataclass(frozen=True)
class BotSpec:
    """A description of a bot, from which this process or any worker can make it.

    Attributes:
        spec: What the user wrote, such as ``best:nodes=500``, or the name of an object's class.
        limits: Its own limits, which replace those that it is given for a move.
        name: The built-in bot's name, if it is one.
        network: A network's file, in place of the bundled one.
        code: Where an author's own bot comes from.
    """

    spec: str
    limits: Limits = NO_LIMITS
    name: str | None = None
    network: Path | None = None
    code: own.Named | own.Given | own.Pickled | None = None

    def make(self, seed: int | None = None) -> Bot:
        """A new bot. An author's own raises a :class:`BotFailure` if it cannot be made."""
        bot = OwnBot(self.code.load(), seed) if self.code else built_in_bot(self.name or "", seed)
        if isinstance(bot, SearchBot):
            bot = replace(bot, network=self.network)
        is_plain = self.spec == self.name and self.limits == NO_LIMITS
        return bot if is_plain else Made(bot, self)

    @property
    def needs_engine(self) -> bool:
        return self.name is not None and isinstance(built_in_bot(self.name), SearchBot)

    @property
    def digest(self) -> str | None:
        """A hash of an author's code, by which a journal tells two versions apart."""
        return self.code.digest if self.code else None


@dataclass(frozen=True, slots=True)
class Made:
    """A bot with its description, whose limits it keeps to, and from which workers make others."""

    bot: Bot
    spec: BotSpec

    def choose(self, view: View, limits: Limits = NO_LIMITS) -> Move:
        return self.bot.choose(view, limits if self.spec.limits == NO_LIMITS else self.spec.limits)


def make_bot(name: BotLike = "best", seed: int | None = None) -> Bot:
    """Make a built-in bot, or load your own.

    ``random``, ``greedy`` and ``beginner`` need no engine. The other built-in bots load it for
    their first real choice, which takes about a minute the first time on a machine and a second or
    two after that. As a name can run code, give one from a stranger to :func:`built_in_bot`.

    Args:
        name: One of :data:`BOT_NAMES`, with any options, as in ``best:nodes=500,network=FILE``.
            ``nodes`` and ``ms`` replace the limits that ``choose`` is given. Or your own bot:
            ``module:Class`` or ``file.py:Class``, found from the current folder, or the class or
            object itself. Its ``choose`` need not take limits, and may return a move's notation.
        seed: Makes ``random`` repeatable, and goes to a class of yours that takes a ``seed``.

    Returns:
        A bot, which may play any seat of any number of deals. If yours raises or plays illegally,
        ``choose`` raises a :class:`BotFailure`.

    Raises:
        NlkError: No bot has that name, an option is wrong, or your bot cannot be loaded.

    Examples:
        >>> from nlk import Deal
        >>> deal, bot = Deal.shuffled(4), make_bot("greedy")
        >>> bot.choose(deal.view) in deal.legal_moves()
        True
    """
    spec = parse_bot(name)
    with blaming(spec.spec):
        return spec.make(seed)


def parse_bot(bot: BotLike) -> BotSpec:
    """Read what :func:`make_bot` takes. An author's module is imported, but no bot is made yet."""
    if not isinstance(bot, str):
        return _describe(bot)
    bot = without_spaces(bot)
    name, _, options = bot.partition(":")
    if name in BOT_NAMES:
        return _with_options(BotSpec(bot, name=name), options)
    if parts := _OWN.fullmatch(bot):
        with blaming(bot):
            code = own.find(parts["place"], parts["attribute"])
        return _with_options(BotSpec(bot, code=code), parts["options"])
    raise NlkError(
        f"there is no bot named {quote(bot, 80)} (known: {', '.join(BOT_NAMES)}; "
        "name your own as module:Class or file.py:Class)"
    )


def recorded_bot(name: str) -> BotSpec | None:
    """The bot that a record names, if that is a built-in one with at most modest limits."""
    name = name.lower()
    parts = _RECORDED.fullmatch(name)
    if not parts or parts["name"] not in BOT_NAMES:
        return None
    return _with_options(BotSpec(name, name=parts["name"]), parts["options"])


def without_spaces(name: str) -> str:
    """A bot's name with no spaces around it or its options. Those within a path stay."""
    return _SPACED_OPTION.sub(r"\1\2=", name.strip())


def names_a_bot(text: str) -> bool:
    """Whether the text has the form of a bot's name. Nothing is loaded to tell."""
    text = without_spaces(text)
    return text.partition(":")[0] in BOT_NAMES or bool(_OWN.fullmatch(text))


def uses_engine(bot: Bot) -> bool:
    return isinstance(bot.bot if isinstance(bot, Made) else bot, SearchBot)


@contextmanager
def blaming(bot: str) -> Iterator[None]:
    """Turn a bot's failure into an error that names the bot and shows its traceback."""
    try:
        yield
    except BotFailure as failure:
        raise NlkError(failure.report(bot)) from None


def _describe(bot: Any) -> BotSpec:
    if isinstance(bot, BotSpec):
        return bot
    if isinstance(bot, Made):
        return bot.spec
    if isinstance(bot, SearchBot):
        for name in reversed(BOT_NAMES):
            if bot == built_in_bot(name):
                return BotSpec(name, name=name)
    if not callable(getattr(bot, "choose", bot)):
        raise NlkError(f"{quote(bot)} is no bot: it needs a method choose(self, view)")
    given = own.Given(bot)
    return BotSpec(given.name, code=given)


def _with_options(spec: BotSpec, options: str | None) -> BotSpec:
    limits, network = NO_LIMITS, None
    bot = spec.spec.removesuffix(f":{options}")
    for option in _NEXT_OPTION.split(options) if options else []:
        key, _, value = option.partition("=")
        if key == "network" and spec.needs_engine:
            network = Path(value).expanduser().resolve()
            engine.check_network(network)
        elif key in _NUMBERS:
            form, wanted = _NUMBERS[key]
            if not re.fullmatch(form, value):
                raise NlkError(f"{bot}: {key} must be {wanted}, not {quote(value)}")
            if key == "ms":
                limits = replace(limits, ms=float(value))
            else:
                limits = replace(limits, nodes=int(value))
        else:
            known = "ms=N, nodes=N and network=FILE" if spec.needs_engine else "ms=N and nodes=N"
            raise NlkError(f"{bot} takes no {quote(option)}; the options are {known}")
    return replace(spec, limits=limits, network=network)
