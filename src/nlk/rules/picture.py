"""A position as a few lines of text, or of HTML for a notebook."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from nlk.rules.cards import Card, Suit

if TYPE_CHECKING:
    from nlk.rules.view import Position

_CARD = "border:1px solid #999;border-radius:4px;padding:2px 4px;margin:1px;background:#fff"


def as_text(position: "Position") -> str:
    return "\n".join(
        f"{label}: {' '.join(card.face for card in cards)}".rstrip(": ")
        for label, cards in _rows(position)
    )


def as_html(position: "Position") -> str:
    rows = (
        f'<tr><th>{label}</th><td style="text-align:left">{"".join(map(_card, cards))}</td></tr>'
        for label, cards in _rows(position)
    )
    return f"<table>{''.join(rows)}</table>"


def _card(card: Card) -> str:
    colour = "#b3171f" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#111"
    return f'<b style="display:inline-block;{_CARD};color:{colour}">{card.face}</b>'


def _rows(position: "Position") -> list[tuple[str, Iterable[Card]]]:
    from nlk.rules.collecting import Collecting

    piles: Iterable[Iterable[Card]]
    if isinstance(position, Collecting):
        piles, drawn = position.stacks, [position.drawn] if position.drawn else []
        middle = f"Talon of {len(position.talon)}" + ", drawn" * len(drawn), drawn
    else:
        piles = [sorted(hand, key=lambda card: (card.suit, card.rank)) for hand in position.hands]
        trick = f"Trump {position.trump.symbol}, trick {position.progress} of {position.trick_size}"
        middle = trick, list(position.table)
    seats = [(f"{'▶ ' * (n == position.turn)}Seat {n}", pile) for n, pile in enumerate(piles)]
    return [*seats, middle]
