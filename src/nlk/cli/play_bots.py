"""The bots of ``nlk play``. A record names them, but only the command line can load one."""

from dataclasses import replace
from functools import cache

from nlk.bots import BOT_NAMES
from nlk.bots.failure import FailureLog
from nlk.bots.spec import BotSpec, parse_bot, recorded_bot
from nlk.cli.output import echo
from nlk.cli.translated import Failure, current_words
from nlk.record import Record
from nlk.record.record import MAX_NAME
from nlk.rules.errors import printable, quote
from nlk.terminal.seated_bot import AbsentBot, SeatedBot

_LABEL_START = 12
_STAND_IN = "greedy"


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


def with_bot(record: Record, bot: str, command: str) -> Record:
    """A saved game with ``bot`` in the custom seats, whose names must stay true of earlier moves.

    A seat that has moved keeps its name, and takes only that bot or ``greedy`` as a stand-in.
    """
    have_moved = {step.seat for deal in record.match.deals for step in deal.view.steps}
    bots = dict(record.bots)
    for seat in custom_seats(record):
        if seat not in have_moved:
            bots[seat] = label_of(bot)
        elif bot != _STAND_IN and label_of(bot) != bots[seat]:
            name, other = quote(bots[seat], MAX_NAME), quote(bot, 80)
            raise Failure(current_words()("cli.other_bot", name=name, other=other, command=command))
    return replace(record, bots=bots)


def seat_bots(
    record: Record, named: str | None, seed: int | None, command: str
) -> dict[int, SeatedBot | AbsentBot]:
    """A bot for each seat that has no person.

    Args:
        record: The game.
        named: The bot on the command line, for the seats that have its label. ``greedy`` stands
            in at the other custom seats.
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
            name, known = quote(label, MAX_NAME), words.listing(BOT_NAMES)
            again = f"{command} --bot BOT"
            raise Failure(words("cli.name_bot_again", name=name, known=known, command=again))
        return spec, FailureLog(spec.spec, tell)

    bots: dict[int, SeatedBot | AbsentBot] = {}
    for seat, label in record.bots.items():
        if named == _STAND_IN and seat in custom_seats(record):
            bots[seat] = AbsentBot()
            continue
        spec, failures = load(label)
        bots[seat] = SeatedBot(spec, None if seed is None else seed + seat, failures)
    return bots
