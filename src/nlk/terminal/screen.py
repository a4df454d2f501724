"""Draw positions and results. Names are only ever added as plain text, never as markup."""

from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.progress import Progress, ProgressColumn
from rich.table import Table
from rich.text import Text

from nlk.rules import Card, Collecting, Ending, Match, Result, Shedding, Suit, View
from nlk.rules.errors import count
from nlk.rules.view import MOVE_LIMIT, REPETITION_LIMIT

_RED_SUITS = (Suit.HEARTS, Suit.DIAMONDS)


def make_console() -> Console:
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = min(console.width, 80)
    return console


def progress_bar(*more: ProgressColumn) -> Progress:
    """On standard error, and only if that is a terminal."""
    console, columns = Console(stderr=True), (*Progress.get_default_columns(), *more)
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def card_text(card: Card, style: str = "bold") -> Text:
    return Text(card.face, style=f"{style} red" if card.suit in _RED_SUITS else style)


def cards_text(cards: Iterable[Card]) -> Text:
    return Text(" ").join(map(card_text, cards))


def suit_name(suit: Suit) -> str:
    return f"{suit.symbol} {suit.name.lower()}"


def board(view: View, names: Sequence[str], open_hands: bool = False) -> list[RenderableType]:
    """The position. Unless ``open_hands``, only the mover's hand is listed."""
    position = view.position
    if isinstance(position, Collecting):
        return _collecting(position, names)
    parts = _shedding(position, names, open_hands)
    if view.repetitions == REPETITION_LIMIT - 1:
        parts.append(Text("This position has stood twice. A third time draws the deal.", "yellow"))
    return parts


def _seats(names: Sequence[str], turn: int, columns: dict[str, list[Text]]) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column("Seat", justify="right")
    table.add_column("Player", max_width=20, no_wrap=True)
    for heading in columns:
        table.add_column(heading)
    for seat, name in enumerate(names):
        style = "bold" if seat == turn else ""
        cells = [column[seat] for column in columns.values()]
        table.add_row(Text(f"{'> ' * (seat == turn)}{seat}", style), Text(name, style), *cells)
    return table


def _collecting(position: Collecting, names: Sequence[str]) -> list[RenderableType]:
    columns = {
        "Top": [cards_text(stack[-1:]) for stack in position.stacks],
        "Cards": [Text(str(len(stack))) for stack in position.stacks],
    }
    status = Text(f"Talon: {count(len(position.talon), 'card')}. Its last card names trump.")
    parts: list[RenderableType] = [_seats(names, position.turn, columns), status]
    if position.drawn:
        parts.append(Text.assemble("Drawn: ", card_text(position.drawn)))
    return parts


def _shedding(position: Shedding, names: Sequence[str], open_hands: bool) -> list[RenderableType]:
    columns = {"Cards": [Text(str(len(hand) or "out")) for hand in position.hands]}
    if open_hands:
        columns["Hand"] = [
            cards_text(sorted(hand, key=lambda card: (card.suit, card.rank)))
            for hand in position.hands
        ]
    parts: list[RenderableType] = [
        _seats(names, position.turn, columns),
        Text(f"Trump: {suit_name(position.trump)}"),
        Text.assemble(
            f"Trick ({position.progress} of {position.trick_size}): ",
            cards_text(position.table) if position.table else "empty",
        ),
    ]
    if not open_hands:
        parts += [Text(f"Hand of {names[position.turn]}:"), *_hand(position)]
    return parts


def _hand(position: Shedding) -> Iterable[Text]:
    legal = position.legal_moves()
    for suit in Suit:
        if cards := sorted(card for card in position.hands[position.turn] if card.suit == suit):
            row = Text(" ").join(card_text(c, "bold" if c in legal else "dim") for c in cards)
            yield Text.assemble("  ", row, "  (trump)" if suit == position.trump else "")


def verdict(result: Result, names: Sequence[str]) -> str:
    name = names[result.losers[0]]
    return {
        Ending.LAST_HOLDER: f"{name} is the last one holding cards, and loses.",
        Ending.CONCEDED: f"{name} concedes, and loses.",
        Ending.REPETITION: "Drawn: the same position stood three times.",
        Ending.MOVE_LIMIT: f"Drawn: phase 2 reached {MOVE_LIMIT:,} moves.",
    }[result.ending]


def tally(match: Match, names: Sequence[str]) -> str:
    losses = ", ".join(f"{name} ({n})" for name, n in zip(names, match.losses, strict=True))
    return f"Losses: {losses}." + (f" Drawn deals: {match.draws}." if match.draws else "")
