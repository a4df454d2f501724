"""The bots of ``nlk play``. A record names them, but only the command line can load one."""

from functools import cache

from nlk.bots import BOT_NAMES
from nlk.bots.failure import FailureLog
from nlk.bots.spec import BotSpec, parse_bot, recorded_bot
from nlk.cli.output import echo
from nlk.cli.translated import Failure, current_words
from nlk.record import Record
from nlk.record.record import MAX_NAME
from nlk.rules.errors import printable, quote
from nlk.terminal.seated_bot import SeatedBot

_LABEL_START = 12


def label_of(bot: str) -> str:
    """The bot's name as a record can hold it. A long one loses its middle, where folders stand."""
    label = " ".join(printable(bot).split())
    if len(label) <= MAX_NAME:
        return label
    return label[:_LABEL_START] + "…" + label[_LABEL_START + 1 - MAX_NAME :]


def needs_naming(bot: str) -> bool:
    """Whether a saved game cannot select this bot by itself."""
    return recorded_bot(label_of(bot)) is None


def custom_seats(record: Record) -> list[int]:
    """The seats whose bot has options, or is not built in."""
    return [seat for seat, name in record.bots.items() if name not in BOT_NAMES]


def seat_bots(
    record: Record, named: str | None, seed: int | None, command: str
) -> dict[int, SeatedBot]:
    """A bot for each seat that has no person.

    Args:
        record: The game.
        named: The bot on the command line, for the seats that have its label.
        seed: Makes the bots repeatable.
        command: The command that goes on with this game, for an error to show.
    """
    words = current_words()

    def tell(report: str) -> None:
        echo(f"{report}\n{words('game.bot_failed')}", err=True)

    @cache
    def load(label: str) -> tuple[BotSpec, FailureLog]:
        spec = parse_bot(named) if named and label == label_of(named) else recorded_bot(label)
        if not spec:
            name, known, again = quote(label), words.listing(BOT_NAMES), f"{command} --bot BOT"
            raise Failure(words("cli.name_bot_again", name=name, known=known, command=again))
        return spec, FailureLog(spec.spec, tell)

    bots = {}
    for seat, label in record.bots.items():
        spec, failures = load(label)
        bots[seat] = SeatedBot(spec, None if seed is None else seed + seat, failures)
    return bots
