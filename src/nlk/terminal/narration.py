"""Say what happens in a deal, in the texts that the browser uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from nlk.display import Outcome, Played, Scene
from nlk.languages import Words
from nlk.rules import HouseRules, Match
from nlk.rules.house_rules import CHOICES, PRESETS
from nlk.terminal.screen import card_text, cards_text, phrase


@dataclass(frozen=True, slots=True)
class Narrator:
    """Puts scenes and moves into words.

    Attributes:
        words: The language.
        names: Each seat's name.
        reader: The seat that is called "you", if one person plays.
    """

    words: Words
    names: Sequence[str]
    reader: int | None = None

    def about(self, key: str, seat: int) -> str:
        """A text whose subject is this seat."""
        return self.words(key, you=seat == self.reader, name=self.names[seat])

    def step(self, step: Played) -> Text:
        """A move that was made, and what came of it."""
        words, seat, to = self.words, step["seat"], step["to"]
        key = "did.give_to_you" if to is not None and to == self.reader else f"did.{step['kind']}"
        name, receiver = self.names[seat], "" if to is None else self.names[to]
        card = card_text(step["card"])
        parts = [phrase(words, key, you=seat == self.reader, name=name, card=card, to=receiver)]
        if step["began_shedding"]:
            parts.append(Text(words("did.trump", suit=words(f"suit.{step['card'][1]}")), "bold"))
        if step["went_out"]:
            parts.append(Text(self.about("did.out", seat), "bold"))
        if step["set_aside"]:
            parts.append(phrase(words, "did.set_aside_cards", cards=cards_text(step["set_aside"])))
        return Text(words.space).join(parts)

    def move(self, move: str, scene: Scene) -> Text:
        """A move that could be made in a scene, such as "Give 9♥ to Anna"."""
        kind, _, seat = move.partition(":")
        card = scene["to_take"] if kind == "take" else scene["to_give"]
        if kind not in ("draw", "keep", "give", "take"):
            kind, card = "play", move
        to = self.names[int(seat)] if kind == "give" else ""
        return phrase(self.words, f"move.{kind}", card=card_text(card) if card else "", to=to)

    def task(self, scene: Scene) -> Text:
        """What the mover has to decide."""
        has_choice, card = len(scene["legal"]) > 1, scene["to_give"]
        if scene["phase"] == 2:
            card = scene["trick"][-1] if scene["trick"] else None
            key = "task.lead" if not card else "task.beat" if has_choice else "task.take"
        elif scene["drawn"]:
            key = "task.keep_or_give" if has_choice else "task.keep"
        else:
            key = "task.draw_or_give" if has_choice else "task.draw"
        return phrase(self.words, key, card=card_text(card) if card else "")

    def ending(self, outcome: Outcome) -> str:
        key, loser = f"ending.{outcome['ending']}", outcome["loser"]
        return self.words(key) if loser is None else self.about(key, loser)

    def tally(self, match: Match) -> str:
        words, losses = self.words, zip(self.names, match.losses, strict=True)
        listed = words.listing(words("game.loss_count", name=name, count=n) for name, n in losses)
        draws = words("game.draws", count=match.draws) if match.draws else ""
        return words.sentences(words("game.losses", losses=listed), draws)

    def house_rules(self, rules: HouseRules) -> Iterator[str]:
        """The name of this set of house rules, then a line for each rule."""
        words = self.words
        preset = next((name for name, preset in PRESETS.items() if preset == rules), "custom")
        yield words("labelled", label=words("setting.rules"), value=words(f"rules.{preset}"))
        for name in CHOICES:
            meaning = words(f"{name}.{getattr(rules, name)}")
            yield "  " + words("labelled", label=words(f"setting.{name}"), value=meaning)
