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

# After this many failures in one deck a bot is not asked again, so a hang costs little time.
_FAILURES_A_DECK = 2


def play_deck(
    contest: Contest, deck: int, lineups: list[Lineup], with_records: bool = False
) -> DeckResult:
    """Play the same cards once in each lineup, so that luck cancels out."""
    if contest.needs_engine:
        engine.start(wait=True)  # Or the first move's time would include the loading.
    rng = random.Random(f"arena {contest.seed} {deck}")
    dealt = Deal.shuffled(contest.players, rng, rules=contest.rules)
    result, new_seat = DeckResult([Score() for _ in contest.entrants]), seat_maker(contest)
    for number, lineup in enumerate(lineups):
        seats = [new_seat(bot, rng.getrandbits(63)) for bot in lineup]
        deal = dealt
        while not deal.result:
            deal = deal.play(_move(seats[deal.turn], lineup[deal.turn], deal.view, result))
        _count(deal, lineup, result)
        if with_records:
            result.records.append(record_text(contest, deal, lineup, deck, number))
    return result


def _move(seat: Seat, bot: int, view: View, result: DeckResult) -> Move:
    """The bot's move, or ``greedy``'s if it fails."""
    moves, score = view.legal_moves(), result.scores[bot]
    if len(moves) == 1:
        return moves[0]
    reason = "was not asked, after failing earlier in the deck"
    if sum(score.failures.values()) < _FAILURES_A_DECK:
        try:
            seat.prepare()
            start = time.perf_counter()
            move = seat.choose(view)
        except Exception as error:
            failure = error if isinstance(error, BotFailure) else raised(error)
            result.faults.append((bot, failure))
            reason = str(failure).partition(":")[0]
        else:
            seconds = time.perf_counter() - start
            score.add(Score(choices=1, seconds=seconds, longest=seconds))
            return move
    score.add(Score(failures={reason: 1}))
    return GreedyBot().choose(view)


def _count(deal: Deal, lineup: Lineup, result: DeckResult) -> None:
    assert deal.result
    assert isinstance(deal.position, Shedding)
    losers = deal.result.losers
    for seat in losers:
        result.scores[lineup[seat]].losses += deal.result.share(seat)
    result.draws += deal.result.loser is None
    result.moves += len(deal.view.steps)
    result.outcomes.append(Outcome(lineup, losers, sum(map(len, deal.position.hands))))
