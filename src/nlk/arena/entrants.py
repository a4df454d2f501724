"""The bots of an arena, as the command line names them."""

import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from nlk import engine
from nlk.bots import BOT_NAMES, Bot, Limits, make_bot
from nlk.bots.outside import OutsideBot, split_command
from nlk.bots.searching import SearchBot
from nlk.rules import NlkError
from nlk.rules.errors import quote


@dataclass(frozen=True, slots=True)
class Entrant:
    """One bot in an arena.

    Attributes:
        spec: What the user wrote: a built-in bot such as ``best:nodes=500,network=mine.npz``, or a
            program's command.
        limits: How much it may think about a move.
        name: The built-in bot's name, or ``None`` for a program.
        network: A network's file, in place of the bundled one.
    """

    spec: str
    limits: Limits
    name: str | None = None
    network: Path | None = None

    def built_in(self, seed: int) -> Bot:
        assert self.name
        bot = make_bot(self.name, seed)
        return replace(bot, network=self.network) if isinstance(bot, SearchBot) else bot

    def outside(self, timeout: float) -> OutsideBot:
        return OutsideBot(self.spec, timeout)

    @property
    def needs_engine(self) -> bool:
        return bool(self.name) and isinstance(self.built_in(0), SearchBot)


def parse_entrant(spec: str, limits: Limits) -> Entrant:
    """Read a bot as the command line names it. ``limits`` apply unless ``spec`` has its own."""
    name, _, options = spec.partition(":")
    if name not in BOT_NAMES:
        words = split_command(spec)
        if not words or not shutil.which(words[0]):
            known = ", ".join(BOT_NAMES)
            raise NlkError(
                f"{quote(spec, 80)} is neither a bot ({known}) nor a program that can be run"
            )
        return Entrant(spec, limits)

    own, network = Limits(), None
    for option in re.split(r",(?=\w+=)", options) if options else []:
        key, _, value = option.partition("=")
        if key == "network" and isinstance(make_bot(name), SearchBot):
            network = Path(value).resolve()
            engine.check_network(network)
        elif key == "nodes" and re.fullmatch(r"[0-9]{1,12}", value):
            own = replace(own, nodes=int(value))
        elif key == "ms" and re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
            own = replace(own, ms=float(value))
        else:
            raise NlkError(
                f"{name} takes no {quote(option)}; the options are ms=N, nodes=N and network=FILE"
            )
    return Entrant(spec, limits if own == Limits() else own, name, network)
