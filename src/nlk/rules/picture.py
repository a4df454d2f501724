"""Labelled rows of cards as a few lines of text, or as HTML for a notebook."""

from collections.abc import Iterable

from nlk.rules.cards import Card, Suit

Row = tuple[str, Iterable[Card]]

_CARD_STYLE = "border:1px solid #999;border-radius:4px;padding:2px 4px;margin:1px;background:#fff"


def seat_rows(piles: Iterable[Iterable[Card]], turn: int) -> list[Row]:
    """A row for each seat's cards, with a mark on the seat whose turn it is."""
    return [(f"{'▶ ' * (seat == turn)}Seat {seat}", pile) for seat, pile in enumerate(piles)]


def as_text(rows: Iterable[Row]) -> str:
    return "\n".join(
        f"{label}: {' '.join(card.face for card in cards)}".rstrip(": ") for label, cards in rows
    )


def as_html(rows: Iterable[Row]) -> str:
    lines = (
        f'<tr><th>{label}</th><td style="text-align:left">{"".join(map(_card, cards))}</td></tr>'
        for label, cards in rows
    )
    return f"<table>{''.join(lines)}</table>"


def _card(card: Card) -> str:
    colour = "#b3171f" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else "#111"
    return f'<b style="display:inline-block;{_CARD_STYLE};color:{colour}">{card.face}</b>'
