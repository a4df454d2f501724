"""A worker's task: play one deck in each of its lineups."""

import random
import time

from nlk import engine
from nlk.arena.contest import Contest
from nlk.arena.lineups import Lineup
from nlk.arena.records import record_text
from nlk.arena.results import DeckResult, Outcome, Score
from nlk.arena.seats import Seat, seat_maker
from nlk.bots import BotFailure
from nlk.bots.failure import raised
from nlk.bots.simple import GreedyBot
from nlk.rules import Deal, Move, Shedding, View

# A bot may fail this often in a deck before time is saved by not asking it.
_PATIENCE = 2
_NOT_ASKED = "was not asked, after failing earlier in the deck"


def play_deck(
    contest: Contest, deck: int, lineups: list[Lineup], with_records: bool = False
) -> DeckResult:
    """Play the same cards once in each lineup, so that luck cancels out."""
    if contest.needs_engine:
        engine.start(wait=True)  # Or the first move's time would include the loading.
    rng = random.Random(f"arena {contest.seed} {deck}")
    dealt = Deal.shuffled(contest.players, rng, rules=contest.rules)
    result, new_seat = DeckResult([Score() for _ in contest.entrants]), seat_maker(contest)
    referees = [_Referee(contest, bot, result) for bot in range(len(contest.entrants))]
    for number, lineup in enumerate(lineups):
        seats = [new_seat(bot, rng.getrandbits(63)) for bot in lineup]
        deal, replaced = dealt, []
        while not deal.result:
            move = referees[lineup[deal.turn]].ask(seats[deal.turn], deal.view)
            if move is None:
                replaced.append(len(deal.view.steps))
                move = GreedyBot().choose(deal.view)
            deal = deal.play(move)
        _count(deal, lineup, result)
        if with_records:
            result.records.append(record_text(contest, deal, lineup, deck, number, replaced))
    return result


class _Referee:
    """Asks one entrant for its moves in a deck, and notes their times and faults in ``result``."""

    def __init__(self, contest: Contest, bot: int, result: DeckResult) -> None:
        self._bot, self._score, self._faults = bot, result.scores[bot], result.faults
        self._is_program = contest.entrants[bot].is_program
        self._hangs_in_a_row = 0

    def ask(self, seat: Seat, view: View) -> Move | None:
        """The bot's move, or ``None`` if ``greedy`` must make it."""
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        if self._wastes_time():
            self._score.add(Score(failures={_NOT_ASKED: 1}))
            return None
        try:
            seat.prepare()
            start = time.perf_counter()
            move = seat.choose(view)
        except Exception as error:
            self._note(error if isinstance(error, BotFailure) else raised(error))
            return None
        seconds = time.perf_counter() - start
        self._score.add(Score(choices=1, seconds=seconds, longest=seconds))
        self._hangs_in_a_row = 0
        return move

    def _note(self, failure: BotFailure) -> None:
        self._faults.append((self._bot, failure))
        self._score.add(Score(failures={failure.kind: 1}))
        self._hangs_in_a_row += failure.kind == "hung"

    def _wastes_time(self) -> bool:
        """A hang costs the timeout, and a program starts anew after each failure.

        A bot that fails only now and then is always asked, or its score would be ``greedy``'s.
        """
        keeps_failing = self._score.replaced >= _PATIENCE and self._score.is_mostly_greedys
        return self._hangs_in_a_row >= _PATIENCE or (self._is_program and keeps_failing)


def _count(deal: Deal, lineup: Lineup, result: DeckResult) -> None:
    assert deal.result
    assert isinstance(deal.position, Shedding)
    losers = deal.result.losers
    for seat in losers:
        result.scores[lineup[seat]].losses += deal.result.share(seat)
    result.draws += deal.result.loser is None
    result.moves += len(deal.view.steps)
    result.outcomes.append(Outcome(lineup, losers, sum(map(len, deal.position.hands))))
