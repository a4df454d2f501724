"""The time for a move must not grow with the deal, nor with the record that holds it."""

import random
import time
from collections.abc import Callable
from functools import partial

from nlk import Deal, Match, Record, make_bot
from nlk.record import parse_record, to_text
from nlk.rules import Ending, Move

SLICE = 1_000


def longest_deal() -> Deal:
    """Nine players who never finish a trick, go out or repeat: the worst case for the history."""
    rng, deal = random.Random(1), Deal.shuffled(9, random.Random(1))
    while not deal.result:
        options = [deal.play(move) for move in deal.legal_moves()]
        stalling = [
            option
            for option in options
            if not (step := option.view.steps[-1]).set_aside
            and not step.went_out
            and option.view.repetitions == 1
        ]
        deal = rng.choice(stalling or options)
    assert deal.result.ending == Ending.MOVE_LIMIT
    return deal


def usual_record(deals: int) -> Record:
    rng, bot, match = random.Random(1), make_bot("greedy"), Match(6)
    for _ in range(deals):
        deal = match.next_deal(rng)
        while not deal.result:
            deal = deal.play(bot.choose(deal.view))
        match = match.add(deal)
    return Record(tuple("ABCDEF"), match)


def microseconds(work: Callable[[], object], moves: int) -> float:
    times = []
    for _ in range(7):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times) / moves * 1e6


def play(deal: Deal, moves: list[Move]) -> None:
    for move in moves:
        deal = deal.play(move)


def main() -> None:
    long = longest_deal()
    moves = [step.move for step in long.view.steps]
    first = len(moves) - long.view.shedding_moves
    print("Moves of phase 2    µs a move")
    for start in (0, 4_500, 9_000):
        work = partial(play, long.rewind(first + start), moves[first + start :][:SLICE])
        print(f"{start + 1:>6,} to {start + SLICE:>6,}  {microseconds(work, SLICE):10.1f}")

    print("\nRecord                   moves  µs a move to read  to write")
    records = {
        "1 six-player deal": usual_record(1),
        "10 deals": usual_record(10),
        "100 deals": usual_record(100),
        "the longest deal": Record.of(long),
    }
    for name, record in records.items():
        count = sum(len(deal.view.steps) for deal in record.match.deals)
        read = microseconds(partial(parse_record, to_text(record)), count)
        write = microseconds(partial(to_text, record), count)
        print(f"{name:<22}{count:>8,}{read:>19.1f}{write:>10.1f}")


if __name__ == "__main__":
    main()
