"""The names and positions that scenes are made of. Hearts are trump."""

from nlk.rules.cards import full_deck
from tests.helpers import cards, collecting, shedding

WIDE, JAPANESE = "W" * 20, "長谷川美智子と愉快な仲間たちの日曜日の会"
FOUR = ("Alexander", WIDE, JAPANESE, "Alexandra")


def nine(visitor):
    """The language's default name for the viewer, four long names, and so four bots."""
    return visitor.texts["player"], WIDE, JAPANESE, "Alexandra", "Alexander"


def filled(hands, trick="", short=(), **more):
    """A position in which the rest of the deck is shared among all but seat 0 and ``short``."""
    held = [hand.split() for hand in hands.split("|")]
    used = cards(f"{hands.replace('|', ' ')} {trick}")
    takers = [hand for seat, hand in enumerate(held) if seat and seat not in short]
    for index, card in enumerate(card for card in full_deck(len(held)) if card not in used):
        takers[index % len(takers)].append(str(card))
    return shedding("|".join(map(" ".join, held)), trick, **more)


def last_draw(players, turn):
    """Only the ace of hearts is left in the talon."""
    deck = [str(card) for card in full_deck(players) if str(card) != "Ah"]
    stacks = (" ".join(deck[seat::players]) for seat in range(players))
    return collecting("|".join(stacks), turn, must_draw=True)
