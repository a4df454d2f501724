"""Say what a move did."""

from collections.abc import Sequence

from rich.text import Text

from nlk.rules import Draw, Give, Keep, Step, Take
from nlk.terminal.screen import card_text, cards_text, suit_name


def narrate(step: Step, names: Sequence[str]) -> Text:
    who, card = names[step.seat], card_text(step.card)
    match step.move:
        case Draw() if step.began_shedding:
            trump = suit_name(step.card.suit)
            return Text.assemble(
                f"{who} draws the last card, ", card, f". Phase 2: trump is {trump}."
            )
        case Draw():
            return Text.assemble(f"{who} draws ", card, ".")
        case Keep():
            return Text.assemble(f"{who} keeps ", card, ".")
        case Give(seat):
            return Text.assemble(f"{who} gives ", card, f" to {names[seat]}.")
        case Take():
            return Text.assemble(f"{who} takes ", card, ".")
    text = Text.assemble(f"{who} plays ", card, " and is out." if step.went_out else ".")
    if step.set_aside:
        text += Text.assemble(" Set aside: ", cards_text(step.set_aside), ".")
    return text
