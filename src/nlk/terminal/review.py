"""A deal's review as text, in the browser client's own words."""

from collections.abc import Iterator

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from nlk.display import Played, Replay
from nlk.languages import Words
from nlk.review import Choice, Review
from nlk.review.findings import Summary
from nlk.review.judging import THRESHOLDS
from nlk.review.one_seat import MOMENTS
from nlk.review.reasons import Moment, Why
from nlk.review.verdict import fate_of, luck_or_play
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
    say(console, _luck_or_play(replay, review, words, seat), "bold")
    if replaced := replay["replaced_moves"]:
        say(console, words("review.replaced", count=len(replaced)))
    own = (choice for choice in review["choices"] if choice["step"] not in replaced)
    choices = {choice["step"]: choice for choice in own if seat in (None, choice["seat"])}
    explained = {one["step"]: one for one in review["moments"] if one["step"] in choices}
    say(console, "\n" + words("review.moments"), "bold")
    for moment in [*explained.values()][:MOMENTS]:
        say(console, _verdict(choices[moment["step"]], replay, narrator))
        _indent(console, [*_reasons(moment, narrator), *_lines(moment, narrator)])
    if not explained:
        say(console, words("review.faultless"))

    say(console, "\n" + words("review.chances"), "bold")
    console.print(_chart(narrator, review["chances"], max(console.width - _NAME_WIDTH - 4, 2)))
    console.print()
    console.print(_summary(narrator, review))
    say(console, words.sentences(words("review.units"), words("review.memory")), "dim")

    if listed := [choice for choice in choices.values() if every or choice["grade"]]:
        say(console, "\n" + words("review.every_choice" if every else "review.choices"), "bold")
        for choice in listed:
            say(console, _verdict(choice, replay, narrator))
            if choice["grade"] and choice["step"] in explained:
                _indent(console, _reasons(explained[choice["step"]], narrator))


def _indent(console: Console, lines: list[Text]) -> None:
    console.print(Padding(Wrapped(Text("\n").join(lines)), (0, 0, 0, 2), expand=False))


def _luck_or_play(replay: Replay, review: Review, words: Words, seat: int | None) -> str:
    """The verdict on the ``seat``, or without one on the loser."""
    result = replay["scenes"][-1]["result"]
    if seat is None:
        seat = (result["loser"] if result else None) or 0
    choices = (choice for choice in review["choices"] if choice["seat"] == seat)
    by_others = {*replay["bot_moves"], *replay["replaced_moves"]}
    cost = sum(choice["cost"] for choice in choices if choice["step"] not in by_others)
    luck = review["players"][seat]["luck"]
    kind = luck_or_play(fate_of(result, seat), cost, luck)
    size = points(abs(luck))
    fortune = "even" if size == "0" else "lucky" if luck > 0 else "unlucky"
    return words.sentences(
        words(f"verdict.{kind}", name=replay["names"][seat]),
        words("verdict.cost", count=points(cost)),
        words(f"verdict.{fortune}", luck=size),
    )


def _signed(share: float) -> str:
    """A figure that rounds to nothing has no sign."""
    figure = round(100 * share)
    return f"{figure:+}" if figure else "0"


def _rate(player: Summary) -> str:
    """The cost a choice. Only faultless play reads 0."""
    if not player["error_rate"]:
        return "0" if player["choices"] else "–"
    figure = points(player["error_rate"], 1)
    return "<0.1" if figure == "0.0" else figure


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
        figures = _signed(player["luck"]), _rate(player)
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
        cost = points(choice["cost"])
        key = "review.as_good" if cost == "0" else "review.better"
        parts.append(phrase(words, key, move=better, count=cost))
    return Text(words.space).join([*parts, Text(certainty(choice["exact"], words))])


def _reasons(moment: Moment, narrator: Narrator) -> list[Text]:
    return [_reason(why, narrator) for why in (moment, moment.get("detail")) if why]


def _reason(why: Why, narrator: Narrator) -> Text:
    card, rival = card_text(why["card"]) if "card" in why else "", narrator.names[why["rival"]]
    key = f"reason.{why['reason']}"
    return phrase(narrator.words, key, count=why["count"], rival=rival, card=card)


def _lines(moment: Moment, narrator: Narrator) -> Iterator[Text]:
    words = narrator.words
    for key, steps in (("better", moment["better"]), ("played", moment["played"])):
        if len(steps) > 1:
            label = words(f"review.line.{key}") + words.space
            moves = Text(words.comma).join(line_step(step, narrator) for step in steps)
            yield Text.assemble(label, moves, style="dim")


def line_step(step: Played, narrator: Narrator) -> Text:
    name, card = narrator.names[step["seat"]], card_text(step["card"], "")
    to = "" if step["to"] is None else narrator.names[step["to"]]
    return phrase(narrator.words, f"line.{step['kind']}", name=name, card=card, to=to)
