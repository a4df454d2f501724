"""Hints and reviews as text, in the browser client's own words."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from nlk.display import Played, Replay, Scene, scene
from nlk.languages import Words
from nlk.review import Choice, Review, advise, judge
from nlk.review.judging import THRESHOLDS
from nlk.review.whole_deal import MOMENTS
from nlk.rules import Card, Move, View

_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 56


def move_words(move: str, scene: Scene, names: Sequence[str], words: Words) -> str:
    kind, _, seat = move.partition(":")
    card = move if len(kind) == 2 else scene["to_take"] if kind == "take" else scene["to_give"]
    return words(
        f"move.{'play' if len(kind) == 2 else kind}",
        card=Card.parse(card).face if card else "",
        to=names[int(seat)] if seat else "",
    )


def hint(view: View, names: Sequence[str]) -> str:
    advice, words = advise(view), Words()
    move = move_words(advice["move"], scene(view), names, words)
    said = words("hint.is", move=move, chance=f"{100 * advice['loses'][view.turn]:.0f}")
    return f"{said} {words('exact' if advice['exact'] else 'estimate')}"


def warning(view: View, move: Move) -> str | None:
    choice = judge(view, move) if len(view.legal_moves()) > 1 else None
    if choice and choice["grade"] == "very_bad":
        return Words()("hint.warning", cost=f"{100 * choice['cost']:.0f}")
    return None


def show_review(
    console: Console, replay: Replay, review: Review, words: Words, seat: int | None, every: bool
) -> None:
    """With a ``seat``, only that player's choices. With ``every``, also those of no note."""
    names = replay["names"]
    console.print(words("review.chances"), style="bold")
    console.print(_chart(names, review["chances"]))
    console.print()
    console.print(_summary(names, review, words))
    console.print(words("review.units"), style="dim")

    choices = {c["step"]: c for c in review["choices"] if seat in (None, c["seat"])}
    console.print("\n" + words("review.moments"), style="bold")
    moments = [moment for moment in review["moments"] if moment["step"] in choices][:MOMENTS]
    for moment in moments:
        console.print(_verdict(choices[moment["step"]], replay, words))
        blanks = {"count": moment["count"], "rival": names[moment["rival"]]}
        console.print("  " + words(f"reason.{moment['reason']}", **blanks))
        for key, line in (("better", moment["better"]), ("played", moment["played"])):
            if len(line) > 1:
                console.print(f"  {words(f'review.line.{key}')} {_line(line, words)}", style="dim")
    if not moments:
        console.print(words("review.faultless"))
    if listed := [choice for choice in choices.values() if every or choice["grade"]]:
        console.print("\n" + words("review.choices"), style="bold")
        for choice in listed:
            console.print(_verdict(choice, replay, words))


def _chart(names: Sequence[str], chances: list[list[float]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(max_width=20, no_wrap=True)
    last = len(chances) - 1
    moments = [chances[column * last // (_CHART_WIDTH - 1)] for column in range(_CHART_WIDTH)]
    for seat, name in enumerate(names):
        table.add_row(Text(name), "".join(_BARS[round(row[seat] * 7)] for row in moments))
    return table


def _summary(names: Sequence[str], review: Review, words: Words) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(words("player"), max_width=20, no_wrap=True)
    for key in ("review.luck", "review.error_rate", *(f"grade.{name}" for name in THRESHOLDS)):
        table.add_column(words(key), justify="right")
    for name, player in zip(names, review["players"], strict=True):
        figures = f"{100 * player['luck']:+.0f}", f"{100 * player['error_rate']:.1f}"
        table.add_row(Text(name), *figures, *map(str, player["grades"].values()))
    return table


def _verdict(choice: Choice, replay: Replay, words: Words) -> str:
    names, scene = replay["names"], replay["scenes"][choice["step"]]
    played = move_words(choice["played"], scene, names, words)
    parts = [f"{choice['step'] + 1}. {names[choice['seat']]}: {played}."]
    if choice["grade"]:
        parts.append(words(f"grade.{choice['grade']}") + ".")
    if choice["better"]:
        better = move_words(choice["better"], scene, names, words)
        parts.append(words("review.better", move=better, cost=f"{100 * choice['cost']:.0f}"))
    return " ".join([*parts, words("exact" if choice["exact"] else "estimate")])


def _line(steps: list[Played], words: Words) -> str:
    faces = ((step["kind"], Card.parse(step["card"]).face) for step in steps)
    return " ".join(
        f"{words('line.take')}{face}" if kind == "take" else face for kind, face in faces
    )
