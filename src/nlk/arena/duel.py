"""Play one deck from every seat."""

import random
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

from nlk import engine
from nlk.arena.entrants import Entrant
from nlk.bots import Bot
from nlk.bots.outside import TIMEOUT, OutsideBot
from nlk.bots.simple import GreedyBot
from nlk.rules import Deal, HouseRules, Move, View
from nlk.rules.house_rules import DEFAULT_RULES

# After this many failures in one deck a bot is not asked again, so a hang costs little time.
_FAILURES_A_DECK = 2

_threads = threading.local()


@dataclass(frozen=True, slots=True)
class Duel:
    """Who plays whom, and under what conditions.

    Attributes:
        entrants: The bots. The first has one seat, and the others fill the rest in turn.
        players: The seats at the table.
        rules: The house rules.
        seed: Decides the decks.
        timeout: The seconds after which an outside program counts as hung.
    """

    entrants: tuple[Entrant, ...]
    players: int = 4
    rules: HouseRules = DEFAULT_RULES
    seed: int = 0
    timeout: float = TIMEOUT

    @property
    def lineup(self) -> list[int]:
        """The entrant in each seat, by its index, before the table is rotated."""
        others = len(self.entrants) - 1
        return [0, *(1 + seat % others for seat in range(self.players - 1))]


@dataclass
class Score:
    """One entrant's figures for one deck. A journal stores them under these names.

    Attributes:
        losses: Its shares of the loss, summed over its seats and the deck's deals.
        choices: Its moves that were not forced. Only those are timed.
        seconds: Their total time.
        longest: The seconds that the slowest of them took.
        failures: How many moves ``greedy`` made in its place, by the reason.
    """

    losses: float = 0
    choices: int = 0
    seconds: float = 0
    longest: float = 0
    failures: dict[str, int] = field(default_factory=dict)


@dataclass
class DeckResult:
    """One deck's deals: each entrant's score, how many were drawn, and their total of moves."""

    scores: list[Score]
    draws: int = 0
    moves: int = 0


def play_deck(duel: Duel, deck: int) -> DeckResult:
    """Play the same cards once for each rotation of the lineup, so that luck cancels out."""
    if any(entrant.needs_engine for entrant in duel.entrants):
        engine.start(wait=True)  # Or the first move's time would include the loading.
    rng = random.Random(f"arena {duel.seed} {deck}")
    dealt = Deal.shuffled(duel.players, rng, rules=duel.rules)
    result, lineup = DeckResult([Score() for _ in duel.entrants]), duel.lineup
    for shift in range(duel.players):
        seated = lineup[-shift:] + lineup[:-shift]
        bots = [_bot(duel, index, rng.getrandbits(63)) for index in seated]
        deal = dealt
        while not deal.result:
            index = seated[deal.turn]
            deal = deal.play(
                _move(bots[deal.turn], duel.entrants[index], deal.view, result.scores[index])
            )
        for seat, index in enumerate(seated):
            result.scores[index].losses += deal.result.share(seat)
        result.draws += deal.result.loser is None
        result.moves += len(deal.view.steps)
    return result


def _bot(duel: Duel, index: int, seed: int) -> Bot:
    entrant = duel.entrants[index]
    if not entrant.is_program:
        return entrant.make(seed)
    # A program runs on from deck to deck. It ends when this process closes its input.
    programs: dict[tuple[str, float], OutsideBot] = vars(_threads).setdefault("programs", {})
    return programs.setdefault((entrant.spec, duel.timeout), entrant.outside(duel.timeout))


def _move(bot: Bot, entrant: Entrant, view: View, score: Score) -> Move:
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    reason = "was not asked, after failing earlier in the deck"
    if sum(score.failures.values()) < _FAILURES_A_DECK:
        start = time.perf_counter()
        try:
            move = bot.choose(view, entrant.limits)
        except Exception as error:
            reason = str(error).partition(":")[0] or type(error).__name__
        else:
            seconds = time.perf_counter() - start
            score.choices, score.seconds = score.choices + 1, score.seconds + seconds
            score.longest = max(score.longest, seconds)
            return move
    score.failures = dict(Counter(score.failures) + Counter([reason]))
    return GreedyBot().choose(view)
