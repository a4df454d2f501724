"""Why a card of phase 1 was better kept or given. The talon tells its chance to be a trump."""

from collections.abc import Sequence

from nlk.review.reason_kinds import Reason, is_high, is_low
from nlk.rules import Card, Collecting, Give, Move

# Per cent. Before any card is seen, each suit has a chance of 25 to become trump.
_LIKELY_TRUMP = 20


def collecting_reason(
    position: Collecting, better: Move, played: Move, losses: Sequence[float]
) -> Reason:
    """``losses`` has each seat's chance to lose after the better move."""
    card = position.card_to_give
    assert card
    if _draws_last(position, better) and not _draws_last(position, played):
        return Reason("last_draw")
    if not isinstance(better, Give):
        assert isinstance(played, Give)
        return _should_keep(position, card, played.seat)
    if not isinstance(played, Give):
        return _should_give(position, card, better.seat)
    # A good card should go to someone who is safe anyway, and a poor one to someone in danger.
    is_good = is_high(card) or _trump_chance(position, card) >= _LIKELY_TRUMP
    if is_good and losses[played.seat] > losses[better.seat]:
        return Reason("helps_rival", rival=played.seat, card=card)
    if not is_good and losses[better.seat] > losses[played.seat]:
        return Reason("spares_rival", rival=better.seat, card=card)
    return Reason("give_elsewhere", rival=better.seat)


def _should_keep(position: Collecting, card: Card, receiver: int) -> Reason:
    chance = _trump_chance(position, card)
    if chance >= _LIKELY_TRUMP:
        return Reason("gives_likely_trump", chance, receiver, card)
    if is_high(card):
        return Reason("gives_high", rival=receiver, card=card)
    return Reason("keep_it", rival=receiver)


def _should_give(position: Collecting, card: Card, receiver: int) -> Reason:
    chance = _trump_chance(position, card)
    if not chance:
        return Reason("keeps_no_trump", rival=receiver, card=card)
    if chance < _LIKELY_TRUMP:
        return Reason("keeps_unlikely_trump", chance, receiver, card)
    if is_low(card, position.players):
        return Reason("keeps_low_card", chance, receiver, card)
    if position.drawn:
        return Reason("extra_draw", rival=receiver, card=card)
    return Reason("give_it", rival=receiver)


def _trump_chance(position: Collecting, card: Card) -> int:
    """In per cent. Any card of the talon is as likely as another to be its last."""
    talon = position.talon
    return round(100 * sum(other.suit == card.suit for other in talon) / len(talon))


def _draws_last(position: Collecting, move: Move) -> bool:
    """Whether the mover is next in line for the talon's last card, within one lap of the table.

    Each turn uses up one card, unless its player gives a drawn card away.
    """
    draws_next = isinstance(move, Give) or not position.drawn
    cards_until_last = (1, position.players + 1) if draws_next else (position.players,)
    return len(position.talon) in cards_until_last
