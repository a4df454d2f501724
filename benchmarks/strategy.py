"""The figures of docs/strategy.md, from self-play. ``python -m benchmarks.strategy [DEALS]``"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.samples import mean, played
from nlk import Card, View, engine
from nlk.display import every_view
from nlk.rules import Collecting, Give, Shedding, Step, Take
from nlk.rules.cards import ACE, lowest_rank

Figure = tuple[str, float]


def height(card: Card, players: int) -> str:
    return (
        "ace"
        if card.rank == ACE
        else "K or Q"
        if card.rank > 11
        else ("lowest two" if card.rank < lowest_rank(players) + 2 else "middle")
    )


def habits(view: View, step: Step) -> Iterator[Figure]:
    position, legal, players = view.position, view.legal_moves(), view.position.players
    if isinstance(position, Collecting):
        if len(legal) > 1 and position.card_to_give:
            gave = isinstance(step.move, Give)
            yield f"gives, of its chances: {height(position.card_to_give, players)}", gave
            yield (
                f"gives, of its chances: talon {'over' if len(position.talon) > 8 else 'up to'} 8",
                gave,
            )
    elif (bottom := position.card_to_take) and len(legal) > 1:
        took, trump = isinstance(step.move, Take), position.trump
        plain = any(isinstance(move, Card) and move.suit != trump for move in legal)
        yield "takes though it could beat", took
        yield f"takes: the card is {'a trump' if bottom.suit == trump else 'plain'}", took
        yield f"takes: it could beat {'with a plain card' if plain else 'only with a trump'}", took
        if position.progress + 1 == position.trick_size:
            yield "takes: beating would complete the trick", took
        if len(position.hands[position.turn]) == 1:
            yield "takes: beating would go out", took


def choice_of_card(view: View, step: Step) -> Iterator[Figure]:
    """Which card it plays, when it has several and more than one other holder is left."""
    position, card = view.position, step.move
    if not isinstance(position, Shedding) or not isinstance(card, Card):
        return
    cards = [move for move in view.legal_moves() if isinstance(move, Card)]
    plain = [other.rank for other in cards if other.suit != position.trump]
    if len(position.holders) == 2 or not plain:
        return
    action = "beats" if position.table else "leads"
    if len(plain) < len(cards):
        yield f"{action}: with a trump, though a plain card would do", card.suit == position.trump
    if card.suit != position.trump and len(set(plain)) > 1:
        yield f"{action}: of several plain ranks, with the lowest", card.rank == min(plain)


def worth_of_a_card(start: Shedding, rng: random.Random) -> Iterator[Figure]:
    """By the network: how the chance to lose changes when a player gets one of another's cards."""
    giver, taker = rng.sample(range(start.players), 2)
    if len(start.hands[giver]) < 2:
        return
    before = engine.evaluate(View.at(start), 0, solver_nodes=0).losses[taker]
    for card in sorted(start.hands[giver]):
        hands = list(start.hands)
        hands[giver], hands[taker] = hands[giver] - {card}, hands[taker] | {card}
        now = engine.evaluate(
            View.at(replace(start, hands=tuple(hands))), 0, solver_nodes=0
        ).losses[taker]
        kind = "trump" if card.suit == start.trump else "plain"
        yield f"one more card: {kind}, {height(card, start.players)}", now - before


def figures(players: int, number: int) -> Iterator[Figure]:
    deal = played(["skilled"] * players, number, "strategy")
    views, result = every_view(deal.view), deal.result
    assert result
    for view, step in zip(views, deal.view.steps, strict=False):
        yield from habits(view, step)
        yield from choice_of_card(view, step)
    start = next(view.position for view in views if isinstance(view.position, Shedding))
    yield from worth_of_a_card(start, random.Random(number))
    for seat, hand in enumerate(start.hands):
        trumps = sum(card.suit == start.trump for card in hand)
        yield (
            f"loses: place {(seat - views[0].turn) % players + 1} in the order",
            result.share(seat),
        )
        yield (
            f"loses: starts phase 2 with {min(trumps, 3)} trumps, or more if 3",
            result.share(seat),
        )


def main(deals: int = 3000) -> None:
    for players in (4, 6):
        found = defaultdict(list)
        for number in range(deals):
            for name, value in figures(players, number):
                found[name].append(float(value))
        print(f"{players} players, in per cent")
        for name, values in sorted(found.items()):
            print(f"  {name}: {mean(values)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
