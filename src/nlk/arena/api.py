"""Duels and tournaments from Python."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from nlk.arena.contest import Contest
from nlk.arena.duel import Duel
from nlk.arena.entrants import Entrant, parse_entrant
from nlk.arena.journal import Journal
from nlk.arena.ranking import Ranking
from nlk.arena.records import RecordFolder
from nlk.arena.reports import DuelReport, TournamentReport
from nlk.arena.run import MOST_DECKS_OF_A_TEST, USUAL_DECKS, play_decks, workers_for
from nlk.arena.seats import end_programs
from nlk.arena.standings import Standings
from nlk.arena.tournament import Tournament
from nlk.arena.workers import InProcess, Workers
from nlk.bots.interface import NO_LIMITS, Limits
from nlk.bots.outside import TIMEOUT
from nlk.bots.spec import BotLike
from nlk.rules import HouseRules, NlkError
from nlk.rules.cards import MAX_PLAYERS, MIN_PLAYERS
from nlk.rules.errors import quote
from nlk.rules.house_rules import DEFAULT_RULES

_MOST_DECKS = 10**9
_MOST_WORKERS = 1024


def run_duel(
    bots: Iterable[BotLike] | Mapping[str, BotLike],
    *,
    players: int = 4,
    decks: int | None = None,
    gain: float | None = None,
    limits: Limits = NO_LIMITS,
    rules: HouseRules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = 1,
    scheduler: str | None = None,
    timeout: float = TIMEOUT,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> DuelReport:
    """Seat the first bot among the others, and play each deck with it in every seat.

    This is ``nlk arena``. If a bot fails, ``greedy`` moves for it, and the fault is logged once.

    Args:
        bots: From two up to the number of seats. Each is what :func:`~nlk.make_bot` takes, or the
            command of a program that speaks the engine protocol. A mapping gives them names.
        players: The seats at the table.
        decks: How many to play. The default is 200, or at most 20,000 with ``gain``.
        gain: Stop as soon as a sequential test can tell a loss share of ``1 - gain`` from 1.
        limits: How much a bot may think about a move, unless it has limits of its own.
        rules: The house rules.
        seed: Decides the decks.
        workers: How many local processes play, or ``None`` for one a core. With 1, this one does.
        scheduler: The address of a Dask scheduler, whose workers then play instead.
        timeout: The seconds after which a bot counts as hung.
        journal: A file that keeps each deck's result. The same call goes on from it.
        progress: Called after each deck, with the number played so far.

    Raises:
        NlkError: An argument is wrong, a bot cannot be loaded, ``greedy`` made most of a bot's
            choices, the journal is of another run, or the scheduler was lost.

    Examples:
        >>> class Last:
        ...     def choose(self, view):
        ...         return view.legal_moves()[-1]
        >>> report = run_duel(["greedy", Last()], decks=2)
        >>> [(row["bot"], row["seats"]) for row in report["bots"]], report["deals"]
        ([('greedy', 1), ('Last', 3)], 8)
    """
    if decks is None:
        decks = USUAL_DECKS if gain is None else MOST_DECKS_OF_A_TEST
    _check_numbers(players, decks, workers, timeout)
    if gain is not None and not 0.001 <= gain <= 1:
        raise NlkError(f"gain must be from 0.001 to 1, not {quote(gain)}")
    entrants, names = _entrants(bots, limits)
    duel = Duel(entrants, players, rules, seed, timeout, names)
    standings, kept = Standings(duel, gain), Journal(Path(journal), duel) if journal else None
    with _workers(duel, workers, scheduler) as pool:
        for _ in play_decks(standings, decks, pool, kept):
            progress(standings.decks)
    return standings.report()


def run_tournament(
    bots: Iterable[BotLike] | Mapping[str, BotLike],
    *,
    players: int = 4,
    decks: int = USUAL_DECKS,
    records: str | os.PathLike[str] | None = None,
    limits: Limits = NO_LIMITS,
    rules: HouseRules = DEFAULT_RULES,
    seed: int = 0,
    workers: int | None = 1,
    scheduler: str | None = None,
    timeout: float = TIMEOUT,
    journal: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> TournamentReport:
    """Rate two or more bots. Each deck is played with every bot once in every seat.

    This is ``nlk tournament``. Its errors and its other arguments are those of :func:`run_duel`.

    Args:
        bots: Any number from two up, as for :func:`run_duel`.
        decks: How many to play. Each makes as many deals as there are bots.
        records: A folder in which to keep every deal's record. It may hold this tournament's
            already, but no other's.

    Examples:
        >>> report = run_tournament({"chaos": "random", "order": "greedy"}, decks=3)
        >>> [row["bot"] for row in report["bots"]]
        ['order', 'chaos']
    """
    _check_numbers(players, decks, workers, timeout)
    entrants, names = _entrants(bots, limits)
    tournament = Tournament(entrants, players, rules, seed, timeout, names)
    kept = Journal(Path(journal), tournament) if journal else None
    folder = RecordFolder(Path(records), tournament) if records else None
    ranking = Ranking(tournament, folder)
    with _workers(tournament, workers, scheduler) as pool:
        for _ in play_decks(ranking, decks, pool, kept, folder):
            progress(ranking.decks)
    return ranking.report()


def _check_numbers(players: int, decks: int, workers: int | None, timeout: float) -> None:
    for name, number, least, most in (
        ("players", players, MIN_PLAYERS, MAX_PLAYERS),
        ("decks", decks, 1, _MOST_DECKS),
        ("workers", 1 if workers is None else workers, 1, _MOST_WORKERS),
    ):
        if not isinstance(number, int) or not least <= number <= most:
            span = f"a whole number from {least} to {most:,}"
            raise NlkError(f"{name} must be {span}, not {quote(number)}")
    if not 0.01 <= timeout <= 1e6:
        raise NlkError(f"timeout must be from 0.01 to 1,000,000 seconds, not {quote(timeout)}")


def _entrants(
    bots: Iterable[BotLike] | Mapping[str, BotLike], limits: Limits
) -> tuple[tuple[Entrant, ...], tuple[str, ...]]:
    """The entrants, and their names if they were given any."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise NlkError(f"give the bots as a list, as in [mine, 'greedy'], not {quote(bots)}")
    names: tuple[str, ...] = ()
    if isinstance(bots, Mapping):
        names, bots = tuple(map(str, bots)), bots.values()
    if not all(name.strip() for name in names):
        raise NlkError("a bot's name must not be empty")
    return tuple(parse_entrant(bot, limits) for bot in bots), names


@contextmanager
def _workers(
    contest: Contest, count: int | None, scheduler: str | None
) -> Iterator[Workers | InProcess]:
    if count == 1 and not scheduler:
        try:
            yield InProcess()
        finally:
            end_programs()
    else:
        pickle.dumps(contest)  # An object that cannot travel says so here, not deep in the pool.
        with workers_for(contest, count, scheduler) as workers:
            yield workers
