"""Short ways to write positions and deals."""

import json
import random
import socket
import time
from itertools import product
from pathlib import Path

from hypothesis import strategies as st

from nlk import Card, Deal, HouseRules, View, make_bot
from nlk.rules import Collecting, Shedding, Suit
from nlk.rules.house_rules import CHOICES

FIXTURES = Path(__file__).parent / "fixtures"
VECTORS = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "vectors").glob("*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
ALL_RULES = [HouseRules(*values) for values in product(*CHOICES.values())]


def cards(text):
    return tuple(map(Card.parse, text.split()))


def collecting(stacks, turn=0, **more):
    """``"7h|Ks Ad|9c|Qd"``: the stacks by seat."""
    return View.at(Collecting(tuple(map(cards, stacks.split("|"))), turn, **more))


def shedding(hands, table="", turn=0, size=None, played=None, **rules):
    """``"7h Ac|Kd||Qs"``: the hands by seat. Hearts are trump."""
    hands = tuple(frozenset(cards(hand)) for hand in hands.split("|"))
    size = size or sum(map(bool, hands))
    played = played or len(cards(table))
    position = Shedding(hands, turn, Suit.HEARTS, cards(table), size, played, HouseRules(**rules))
    return View.at(position)


def after(game, moves):
    for move in moves.split():
        game = game.play(move)
    return game


def legal(game):
    return {str(move) for move in game.legal_moves()}


def played_out(deal, bot="greedy", seed=0, stop=None):
    player = make_bot(bot, seed)
    while not deal.result and len(deal.view.steps) != stop:
        deal = deal.play(player.choose(deal.view))
    return deal


def fresh_deal(players=4, seed=1, **more):
    return Deal.shuffled(players, random.Random(seed), **more)


def ending_for_three():
    """A short deal, badly played, in which seats 0, 1 and 2 all have choices."""
    return played_out(Deal.from_position(shedding("7c Ac 8d Kh|8c Kc 9d 7h|9c Qc Ad 8h|").position))


fresh_deals = st.builds(
    fresh_deal, st.integers(4, 9), st.integers(0, 10**6), rules=st.sampled_from(ALL_RULES)
)


def wait_until(condition, seconds=60, every=0.02):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(every)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
