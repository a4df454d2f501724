"""A deal's review as text, in the browser client's own words."""

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from nlk.display import Played, Replay
from nlk.languages import Words
from nlk.review import Choice, Review
from nlk.review.judging import THRESHOLDS
from nlk.review.one_seat import MOMENTS
from nlk.review.reasons import Moment, Why
from nlk.terminal.coach import certainty, points
from nlk.terminal.narration import Narrator
from nlk.terminal.screen import Wrapped, card_text, phrase, say

_BARS = "▁▂▃▄▅▆▇█"
_NAME_WIDTH = 20


def show_review(
    console: Console, replay: Replay, review: Review, words: Words, seat: int | None, every: bool
) -> None:
    """With a ``seat``, only that player's choices. With ``every``, also those of no note."""
    narrator = Narrator(words, replay["names"])
    say(console, words("review.chances"), "bold")
    console.print(_chart(narrator, review["chances"], max(console.width - _NAME_WIDTH - 4, 2)))
    console.print()
    console.print(_summary(narrator, review))
    say(console, words("review.units"), "dim")

    choices = {c["step"]: c for c in review["choices"] if seat in (None, c["seat"])}
    say(console, "\n" + words("review.moments"), "bold")
    moments = [moment for moment in review["moments"] if moment["step"] in choices][:MOMENTS]
    for moment in moments:
        say(console, _verdict(choices[moment["step"]], replay, narrator))
        console.print(Padding(Wrapped(_explanation(moment, narrator)), (0, 0, 0, 2), expand=False))
    if not moments:
        say(console, words("review.faultless"))
    if listed := [choice for choice in choices.values() if every or choice["grade"]]:
        say(console, "\n" + words("review.every_choice" if every else "review.choices"), "bold")
        for choice in listed:
            say(console, _verdict(choice, replay, narrator))


def _chart(narrator: Narrator, chances: list[list[float]], width: int) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(max_width=_NAME_WIDTH, no_wrap=True)
    samples = [chances[column * (len(chances) - 1) // (width - 1)] for column in range(width)]
    for seat, name in enumerate(narrator.names):
        table.add_row(Text(name), "".join(_BARS[round(row[seat] * 7)] for row in samples))
    return table


def _summary(narrator: Narrator, review: Review) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(narrator.words("player"), max_width=_NAME_WIDTH, no_wrap=True)
    for key in ("review.luck", "review.error_rate", *(f"grade.{name}" for name in THRESHOLDS)):
        table.add_column(narrator.words(key), justify="right")
    for name, player in zip(narrator.names, review["players"], strict=True):
        figures = f"{round(100 * player['luck']):+}", points(player["error_rate"], 1)
        table.add_row(Text(name), *figures, *map(str, player["grades"].values()))
    return table


def _verdict(choice: Choice, replay: Replay, narrator: Narrator) -> Text:
    words, scene = narrator.words, replay["scenes"][choice["step"]]
    name, played = narrator.names[choice["seat"]], narrator.move(choice["played"], scene)
    parts = [phrase(words, "review.choice", number=choice["step"] + 1, name=name, move=played)]
    if choice["grade"]:
        parts.append(phrase(words, "review.grade", grade=words(f"grade.{choice['grade']}")))
    if choice["better"]:
        better = narrator.move(choice["better"], scene)
        cost = points(choice["cost"], decimals=1 if choice["cost"] < 0.01 else 0)
        parts.append(phrase(words, "review.better", move=better, count=cost))
    return Text(words.space).join([*parts, Text(certainty(choice["exact"], words))])


def _explanation(moment: Moment, narrator: Narrator) -> Text:
    words = narrator.words
    lines = [_reason(why, narrator) for why in (moment, moment.get("detail")) if why]
    for key, steps in (("better", moment["better"]), ("played", moment["played"])):
        if len(steps) > 1:
            label = words(f"review.line.{key}") + words.space
            lines.append(Text.assemble(label, _line(steps, words), style="dim"))
    return Text("\n").join(lines)


def _reason(why: Why, narrator: Narrator) -> Text:
    card, rival = card_text(why["card"]) if "card" in why else "", narrator.names[why["rival"]]
    key = f"reason.{why['reason']}"
    return phrase(narrator.words, key, count=why["count"], rival=rival, card=card)


def _line(steps: list[Played], words: Words) -> Text:
    return Text(" ").join(
        Text.assemble(words("line.take") * (step["kind"] == "take"), card_text(step["card"], ""))
        for step in steps
    )
