"""Run a contest."""

import logging
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from nlk import engine
from nlk.arena.contest import Contest
from nlk.arena.deck import play_deck
from nlk.arena.journal import Journal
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
        NlkError: A bot never moved. Nothing is then kept, so the run can be made anew.
    """
    for result in journal.decks[:decks] if journal else []:
        if not totals.verdict:
            totals.add(result)
            yield
    if not totals.verdict and totals.decks < decks:
        unkept: list[tuple[int, DeckResult]] = []
        with closing(_results(totals, decks, workers, bool(records))) as results:
            for result in results:
                unkept.append((totals.decks, result))
                totals.add(result)
                while unkept and totals.all_have_moved:
                    _keep(*unkept.pop(0), journal, records)
                if len(unkept) >= _DECKS_TO_MOVE:
                    break
                yield
                if totals.verdict:
                    break
    totals.check_moved()


def _results(
    totals: Totals[Report], decks: int, workers: Workers | InProcess, with_records: bool
) -> Generator[DeckResult, None, None]:
    """The decks that are still to be played. Each fault of a bot goes to the log once."""
    with _with_copied_networks(totals.contest) as contest:
        faults = {entrant.spec: FailureLog(entrant.spec, _warn) for entrant in contest.entrants}
        schedule = islice(enumerate(contest.lineups()), totals.decks, decks)
        tasks = ((contest, deck, lineups, with_records) for deck, lineups in schedule)
        with closing(workers.results(play_deck, tasks)) as results:
            for result in results:
                for bot, failure in result.faults:
                    faults[contest.entrants[bot].spec].tell(failure)
                yield result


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
