"""Run an arena."""

from collections.abc import Iterator
from contextlib import closing

from nlk.arena.duel import play_deck
from nlk.arena.journal import Journal
from nlk.arena.standings import Standings
from nlk.arena.workers import Workers


def play_decks(
    standings: Standings, decks: int, workers: Workers, journal: Journal | None = None
) -> Iterator[None]:
    """Add decks to the standings, yielding after each, until there are enough or a verdict.

    Decks count strictly in their order, so the number of workers never changes the outcome.
    """
    for result in journal.decks[:decks] if journal else []:
        if not standings.verdict:
            standings.add(result)
            yield
    if standings.verdict:
        return
    tasks = ((standings.duel, deck) for deck in range(standings.decks, decks))
    with closing(workers.results(play_deck, tasks)) as results:
        for result in results:
            if journal:
                journal.append(result)
            standings.add(result)
            yield
            if standings.verdict:
                return
