"""One network's seat among copies of an opponent, for the gate and for the strength figures.

Unlike the arena, it stops a deal once that seat is out, and can play a league's members.
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from nlk.bots import Limits
from nlk.engine.driver.analysis import analyse
from nlk.engine.native import searching_core
from nlk.engine.network.weights import Weights
from nlk.rules import Deal, Shedding
from nlk.training.league import Member
from nlk.training.member_player import Player, member_players


@dataclass(frozen=True)
class Searcher:
    """The bot ``best``, with this network and these limits."""

    network: Weights
    limits: Limits


def losses_among(
    seated: Searcher | Member, opponent: Searcher | Member, players: int, decks: Iterable[str]
) -> list[float]:
    """The seat's share of the loss in one deal for each deck. A deck's name decides its luck."""
    new_own, new_other = _maker(seated), _maker(opponent)
    losses = []
    for deck in decks:
        rng = random.Random(deck)
        deal, seat = Deal.shuffled(players, rng), rng.randrange(players)
        own, other = new_own(rng.getrandbits(63)), new_other(rng.getrandbits(63))
        while not deal.result and not _is_out(deal, seat):
            moves, player = deal.legal_moves(), own if deal.turn == seat else other
            deal = deal.play(moves[0] if len(moves) == 1 else player(deal.view))
        losses.append(deal.result.share(seat) if deal.result else 0.0)
    return losses


def _is_out(deal: Deal, seat: int) -> bool:
    return isinstance(deal.position, Shedding) and not deal.position.hands[seat]


def _maker(who: Searcher | Member) -> Callable[[int], Player]:
    """What makes a player for a deal, from a seed. The deals share one engine's memory."""
    if isinstance(who, Searcher):
        core, nodes, ms = searching_core(who.network), who.limits.nodes, who.limits.ms
        return lambda _seed: lambda view: analyse(core, view, nodes, ms, playing=True).move
    return member_players(who)
