"""Why a move of phase 2 was better: what the two moves do at once, and how their lines end."""

from collections.abc import Iterator
from statistics import fmean

from nlk.review.reason_kinds import Reason, is_high, is_low
from nlk.rules import Card, Move, Shedding, View

# One hand's cards count as higher than another's if their mean rank is higher by more than this.
_RANK_MARGIN = 0.5
# Who else goes out matters most when it leaves no more holders than this.
_LAST_HOLDERS = 2


def shedding_reason(start: View, better: View, played: View) -> Reason:
    """The weightiest thing that speaks for the first move of the ``better`` line.

    Both lines begin at ``start``.
    """
    return next(_reasons(start, better, played), Reason("position"))


def _reasons(start: View, better: View, played: View) -> Iterator[Reason]:
    """Going out decides a deal. Trumps come next, then the lead, and then the other cards."""
    position, seat, step = _shedding(start), start.turn, len(start.steps)
    good, bad = _shedding(better), _shedding(played)
    good_hand, bad_hand = good.hands[seat], bad.hands[seat]
    moves = better.steps[step].move, played.steps[step].move
    good_turns, bad_turns = (
        sum(made.seat == seat for made in line.steps[step:]) for line in (better, played)
    )
    if not good_hand and (bad_hand or good_turns < bad_turns):
        yield Reason("goes_out", good_turns)
    # If the move played goes out too, nothing in the lines' ends speaks against it.
    let_out = set(good.holders) - set(bad.holders) if bad_hand else set()
    if let_out and len(bad.holders) <= _LAST_HOLDERS:
        yield Reason("lets_out", rival=min(let_out))
    more_trumps = _trumps(good, seat) - _trumps(bad, seat)
    if more_trumps >= 0:  # Otherwise the lines would contradict it.
        yield from _about_trumps(position, *moves)
    if bad_hand and more_trumps > 0:
        yield Reason("trumps", more_trumps)
    yield from _about_the_lead(position, *moves)
    yield from _about_plain_cards(position, *moves)
    if len(good_hand) < len(bad_hand):
        yield Reason("cards", len(bad_hand) - len(good_hand))
    yield from _about_the_answer(position, *moves)
    if good_hand and bad_hand and _mean_rank(good_hand) > _mean_rank(bad_hand) + _RANK_MARGIN:
        yield Reason("ranks")
    yield from _about_the_suit(position, *moves)
    if let_out:
        yield Reason("lets_out", rival=min(let_out))


def _about_trumps(position: Shedding, better: Move, played: Move) -> Iterator[Reason]:
    def is_trump(move: Move | None) -> bool:
        return isinstance(move, Card) and move.suit == position.trump

    if not isinstance(played, Card):
        return
    if not isinstance(better, Card) and is_trump(position.card_to_take):
        yield Reason("leaves_trump", card=position.card_to_take)
    if is_trump(played) and not is_trump(better):
        yield Reason("spends_trump", card=played)
    if isinstance(better, Card) and is_trump(played) and played.rank > better.rank:
        yield Reason("higher_trump", card=played)


def _about_the_lead(position: Shedding, better: Move, played: Move) -> Iterator[Reason]:
    if _completes(position, better) and not _completes(position, played):
        yield Reason("wins_lead")
    good, bad = position.play(better), position.play(played)
    if bad.turn != position.turn and _can_complete(bad) and not _can_complete(good):
        yield Reason("gives_lead", rival=bad.turn)


def _about_plain_cards(position: Shedding, better: Move, played: Move) -> Iterator[Reason]:
    if not isinstance(played, Card):
        taken = position.card_to_take
        assert taken
        if taken.suit != position.trump and is_low(taken, position.players):
            yield Reason("takes_low", card=taken)
        return
    # What the better move parts with, or picks up.
    other = better if isinstance(better, Card) else position.card_to_take
    assert other
    if position.trump in (played.suit, other.suit) or other.rank >= played.rank:
        return
    if is_high(played):
        yield Reason("spends_high", card=played)
    elif other == better and is_low(other, position.players):
        yield Reason("keeps_low", card=other)


def _about_the_answer(position: Shedding, better: Move, played: Move) -> Iterator[Reason]:
    """The next player has an easier answer to the move played."""
    good, bad = position.play(better), position.play(played)
    if not good.table or good.loser is not None or good.turn != bad.turn:
        return
    to_good, to_bad = ({card.suit for card in _playable(after)} for after in (good, bad))
    if to_bad and not to_good:
        yield Reason("forces_take", rival=good.turn, card=good.table[-1])
    if to_bad - {position.trump} and to_good == {position.trump}:
        yield Reason("forces_trump", rival=good.turn, card=good.table[-1])


def _about_the_suit(position: Shedding, better: Move, played: Move) -> Iterator[Reason]:
    def is_last_of_suit(move: Move) -> bool:
        hand = position.hands[position.turn]
        return isinstance(move, Card) and sum(card.suit == move.suit for card in hand) == 1

    if not isinstance(played, Card) or played.suit == position.trump:
        return
    if is_last_of_suit(played) and not is_last_of_suit(better):
        yield Reason("last_of_suit", card=played)


def _completes(position: Shedding, move: Move) -> bool:
    return isinstance(move, Card) and position.progress + 1 == position.trick_size


def _can_complete(position: Shedding) -> bool:
    return any(_completes(position, card) for card in _playable(position))


def _playable(position: Shedding) -> list[Card]:
    return [move for move in position.legal_moves() if isinstance(move, Card)]


def _trumps(position: Shedding, seat: int) -> int:
    return sum(card.suit == position.trump for card in position.hands[seat])


def _mean_rank(hand: frozenset[Card]) -> float:
    return fmean(card.rank for card in hand)


def _shedding(view: View) -> Shedding:
    assert isinstance(view.position, Shedding)
    return view.position
