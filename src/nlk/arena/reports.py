"""The reports of a duel and of a tournament. They are what ``--format json`` prints."""

from typing import Literal, TypedDict, final

DUEL_VERSION = 1
TOURNAMENT_VERSION = 1


class BotRow(TypedDict):
    """What every report says of a bot.

    Attributes:
        bot: Its name.
        loss_share: Its losses divided by an average player's: 1 is equal, and 0 never loses.
        low: The low end of that figure's 95% interval.
        high: The high end.
        ms_a_move: Its mean time for a move that was not forced.
        longest_ms: Its time for the slowest.
        failures: How many moves ``greedy`` made in its place, by the reason.
        replaced_share: What part of its choices those were, from 0 to 0.5.
    """

    bot: str
    loss_share: float
    low: float
    high: float
    ms_a_move: float
    longest_ms: float
    failures: dict[str, int]
    replaced_share: float


class Report(TypedDict):
    """What every report says of the run.

    Attributes:
        version: The version of its format.
        players: The seats at the table.
        rules: The house rules.
        seed: What decided the decks.
        decks: How many were played.
        deals: How many deals that made.
        draws: How many of those were drawn.
        moves_a_deal: Their mean length.
    """

    version: int
    players: int
    rules: dict[str, str]
    seed: int
    decks: int
    deals: int
    draws: int
    moves_a_deal: float


class DuelRow(BotRow):
    """A bot in a duel, in which it had ``seats`` seats."""

    seats: int


@final
class DuelReport(Report):
    """What :func:`run_duel` found.

    It also has the ``version`` of its format, the ``players``, ``rules`` and ``seed``, the numbers
    of ``decks``, ``deals`` and ``draws``, and the ``moves_a_deal``.

    Attributes:
        verdict: What the sequential test says of the first bot, if there was one.
        bots: In the order given. Each has its name (``bot``), its ``seats``, its ``loss_share``
            with a 95% interval from ``low`` to ``high``, its ``ms_a_move`` and ``longest_ms``, its
            ``failures``: how many moves ``greedy`` made in its place, by the reason, and its
            ``replaced_share``: what part of its choices those were.
    """

    verdict: Literal["stronger", "not stronger", "undecided"] | None
    bots: list[DuelRow]


class Meeting(TypedDict):
    """A cell of the cross-table: the deals in which a bot sat with one other.

    Attributes:
        deals: How many there were.
        losses: How many of them this bot lost.
        score: Of the losses that fell to one of the two, the other's part. ``None`` if none did.
    """

    deals: int
    losses: float
    score: float | None


class LostDeal(TypedDict):
    """A deal that a bot lost: its ``record``'s path, the bot's ``seat`` and its ``cards_left``."""

    record: str
    seat: int
    cards_left: int


class TournamentRow(BotRow):
    """One bot's line in a tournament.

    It also has the bot's name (``bot``), its ``loss_share`` in this field with a 95% interval from
    ``low`` to ``high``, and its ``ms_a_move``, ``longest_ms``, ``failures`` and ``replaced_share``,
    as in a duel.

    Attributes:
        rating: On the Elo scale: of two bots at a table, one that is 400 ahead loses a tenth as
            often. A bot that loses as often as the field's mean rates 0.
        rating_low: The low end of the rating's 95% interval.
        rating_high: The high end, or ``None`` if it has none, as for a bot that never lost.
        superiority: How likely it is to be stronger than the next in the ranking, if there is one.
        deals: How many it played in.
        losses: How many it lost. The holders in a drawn deal share one loss.
        against: Its row of the cross-table, by the other's name. Each cell has the ``deals`` that
            they both played in, its ``losses`` in those, and its ``score``: of the losses that
            fell to one of the two, the other's part, or ``None`` if none did.
        lost_deals: If records were kept, those that it lost, with the most ``cards_left`` first.
            Each has the path of its ``record``, and the bot's ``seat``.
    """

    rating: float
    rating_low: float
    rating_high: float | None
    superiority: float | None
    deals: int
    losses: float
    against: dict[str, Meeting]
    lost_deals: list[LostDeal]


@final
class TournamentReport(Report):
    """What :func:`run_tournament` found.

    It also has the ``version`` of its format, the ``players``, ``rules`` and ``seed``, the numbers
    of ``decks``, ``deals`` and ``draws``, and the ``moves_a_deal``.

    Attributes:
        format: Tells it from other JSON.
        bots: From the highest rating down.
    """

    format: Literal["nlk-tournament"]
    bots: list[TournamentRow]
