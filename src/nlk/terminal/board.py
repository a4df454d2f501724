"""Draw a scene: the seats, the talon or the trick, and the cards that may be seen."""

from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from nlk.display import Scene
from nlk.rules import Suit
from nlk.rules.view import REPETITION_LIMIT
from nlk.terminal.narration import Narrator
from nlk.terminal.screen import card_text, cards_text, phrase, say


def show_board(console: Console, scene: Scene, narrator: Narrator, open_hands: bool) -> None:
    """With ``open_hands`` every hand is listed beside its seat; else the mover's, a row a suit."""
    console.print(_seats(scene, narrator, open_hands))
    for line in _middle(scene, narrator):
        say(console, line)
    if scene["phase"] == 2 and not open_hands:
        for line in _hand(scene, narrator):
            say(console, line)
    if scene["repetitions"] == REPETITION_LIMIT - 1:
        say(console, narrator.words("repetition"), "yellow")


def _seats(scene: Scene, narrator: Narrator, open_hands: bool) -> Table:
    words, collecting = narrator.words, scene["phase"] == 1
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(words("column.seat"), justify="right", no_wrap=True)
    table.add_column(words("player"), max_width=20, no_wrap=True)
    table.add_column(words("column.cards"), justify="right", no_wrap=True)
    # Suit signs come last, as Japanese terminals differ on whether they take one cell or two.
    if collecting or open_hands:
        table.add_column(words("column.top" if collecting else "column.hand"))
    for seat, (name, pile) in enumerate(zip(narrator.names, scene["piles"], strict=True)):
        mark, style = ("> ", "bold") if seat == scene["turn"] else ("", "")
        size = str(pile["cards"]) if collecting or pile["cards"] else words("seat.out")
        row: list[RenderableType] = [Text(f"{mark}{seat}", style), Text(name, style), size]
        if collecting:
            row.append(card_text(pile["top"]) if pile["top"] else "")
        elif open_hands:
            row.append(cards_text(sorted(pile["hand"] or [], key=lambda card: card[1])))
        table.add_row(*row)
    return table


def _middle(scene: Scene, narrator: Narrator) -> Iterator[Text]:
    words = narrator.words
    if not scene["trump"]:
        yield Text(words("game.talon", count=scene["talon"]))
        if scene["drawn"]:
            yield phrase(words, "labelled", label=words("drawn"), value=card_text(scene["drawn"]))
        return
    suit = f"{Suit(scene['trump']).symbol} {words('suit.' + scene['trump'])}"
    yield Text(words("labelled", label=words("trump"), value=suit))
    cards = cards_text(scene["trick"]) or words("game.empty_trick")
    yield phrase(
        words, "game.trick", count=scene["progress"], size=scene["trick_size"], cards=cards
    )


def _hand(scene: Scene, narrator: Narrator) -> Iterator[Text]:
    words, hand = narrator.words, scene["piles"][scene["turn"]]["hand"] or []
    yield Text(words("labelled", label=narrator.about("hand_of", scene["turn"]), value=""))
    for suit in Suit:
        cards = (card for card in hand if card[1] == suit)
        if row := [card_text(card, "bold" if card in scene["legal"] else "dim") for card in cards]:
            note = f"  {words('game.is_trump')}" if suit == scene["trump"] else ""
            yield Text.assemble("  ", Text(" ").join(row), note)
