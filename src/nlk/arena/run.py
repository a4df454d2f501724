"""Run a contest."""

import logging
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from nlk import engine
from nlk.arena.cluster import WorkersDying
from nlk.arena.contest import Contest
from nlk.arena.deck import play_deck
from nlk.arena.formats import counted
from nlk.arena.journal import Journal
from nlk.arena.lineups import Lineup
from nlk.arena.records import RecordFolder
from nlk.arena.reports import Report
from nlk.arena.results import DeckResult
from nlk.arena.standings import Totals
from nlk.arena.workers import InProcess, Workers
from nlk.bots.failure import FailureLog

log = logging.getLogger(__name__)

USUAL_DECKS = 200
MOST_DECKS_OF_A_TEST = 20_000
# The run fails if a bot has made no move in this many decks.
_DECKS_TO_MOVE = 3
# It also fails if greedy's part of a bot's choices stays above half for this many.
_DECKS_TO_RECOVER = 10


def workers_for(contest: Contest, count: int | None, scheduler: str | None) -> Workers:
    """Workers for a contest. Its bots bring their own code, so they need no main script."""
    if contest.needs_engine and not scheduler:
        engine.start(wait=True)  # Compile once here, not once in every worker.
    return Workers(count, scheduler, import_script=False)


def play_decks(
    totals: Totals[Report],
    decks: int,
    workers: Workers | InProcess,
    journal: Journal | None = None,
    records: RecordFolder | None = None,
) -> Iterator[None]:
    """Add decks to the totals, yielding after each, until there are enough or a verdict.

    Decks count strictly in their order, so the number of workers never changes the outcome.

    Raises:
        NoScore: ``greedy`` made most of a bot's choices. No deck is kept while that is so.
    """
    contest, earlier = totals.contest, journal.decks[:decks] if journal else []
    for result in earlier:
        if not totals.verdict:
            totals.add(result)
            yield
    if records:
        _make_up_records(contest, earlier, workers, records)
    if not totals.verdict and totals.decks < decks:
        unkept: list[tuple[int, DeckResult]] = []
        schedule = islice(enumerate(contest.lineups()), totals.decks, decks)
        with closing(_results(contest, schedule, workers, bool(records))) as results:
            for result in results:
                unkept.append((totals.decks, result))
                totals.add(result)
                while unkept and totals.can_report:
                    _keep(*unkept.pop(0), journal, records)
                if len(unkept) >= (_DECKS_TO_RECOVER if totals.all_have_moved else _DECKS_TO_MOVE):
                    break
                yield
                if totals.verdict:
                    break
    totals.check_scores()


def _make_up_records(
    contest: Contest, earlier: list[DeckResult], workers: Workers | InProcess, records: RecordFolder
) -> None:
    """A journal holds no moves, so its decks are played again if the folder lacks their records."""
    lacking = [
        (deck, [tuple(deal.lineup) for deal in result.outcomes])
        for deck, result in enumerate(earlier)
        if records.lacks(deck, result)
    ]
    if not lacking:
        return
    _warn(f"Playing {counted(len(lacking), 'deck')} of the journal again, for the records.")
    differing = 0
    with closing(_results(contest, lacking, workers, with_records=True)) as results:
        for (deck, _), result in zip(lacking, results, strict=True):
            if result.went_like(earlier[deck]):
                records.keep(deck, result)
            else:
                differing += 1
    if differing:
        _warn(
            f"{records.path} lacks the records of {counted(differing, 'deck')} that went another "
            "way this time. To have them all, run the tournament with a new journal."
        )


def _results(
    contest: Contest,
    schedule: Iterable[tuple[int, list[Lineup]]],
    workers: Workers | InProcess,
    with_records: bool,
) -> Generator[DeckResult, None, None]:
    """Play these decks in these lineups. Each fault of a bot goes to the log once."""
    faults = {entrant.spec: FailureLog(entrant.spec, _warn) for entrant in contest.entrants}
    with _with_copied_networks(contest) as pinned, _naming_suspects(contest):
        tasks = ((pinned, deck, lineups, with_records) for deck, lineups in schedule)
        with closing(workers.results(play_deck, tasks)) as results:
            for result in results:
                for bot, failure in result.faults:
                    faults[contest.entrants[bot].spec].tell(failure)
                yield result


@contextmanager
def _naming_suspects(contest: Contest) -> Iterator[None]:
    """Of all the entrants, only an author's Python bot can end the worker that it runs in."""
    try:
        yield
    except WorkersDying:
        named = zip(contest.names, contest.entrants, strict=True)
        suspects = " or ".join(dict.fromkeys(name for name, entrant in named if entrant.code))
        if not suspects:
            raise
        raise WorkersDying(
            f"{suspects} may be ending its process, by os._exit, a crash in compiled code or "
            'using up the memory. As a program, "nlk engine --bot BOT", a bot ends only its own.'
        ) from None


def _warn(text: str) -> None:
    log.warning("%s", text)


def _keep(
    number: int, result: DeckResult, journal: Journal | None, records: RecordFolder | None
) -> None:
    if records:  # First, so that no deck in the journal lacks its records.
        records.keep(number, result)
    if journal:
        journal.append(number, result)


@contextmanager
def _with_copied_networks(contest: Contest) -> Iterator[Contest]:
    """A training run may replace a network's file at any moment, so the bots read copies."""
    with TemporaryDirectory(prefix="nlk-arena-") as folder:
        copies = (network and network.copied_to(Path(folder)) for network in contest.networks)
        yield replace(contest, networks=tuple(copies))
