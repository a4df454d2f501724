"""A made-up past in a browser's history: judged deals, and exercises from a real judgement."""

import json

from tests.browser import kept
from tests.helpers import FIXTURES

JUDGED = json.loads((FIXTURES / "judgement-v1.json").read_bytes())
MEASURED = json.loads((FIXTURES / "level-deals.json").read_bytes())
NAMES = ["Anna", "Bence", "Csilla", "Dani", "Emese", "Feri", "Gabi", "Huba", "Ilka"]

_CLEAR = """async () => {
  const { transact } = await import(new URL("web/history/database.js", document.baseURI));
  await transact(["deals", "exercises", "positions", "forgotten"], "readwrite", (shelves) =>
    Object.values(shelves).forEach((shelf) => shelf.clear()));
}"""


def own_deal(number, players=4, company="casual", **more):
    """A player with seat 0, who loses every fifth deal. A higher number is a later deal."""
    facts = {
        "id": f"deal{number}",
        "names": NAMES[:players],
        "bots": [None] + [company] * (players - 1),
        "seat": 0,
        "loser": 1 if number % 5 else 0,
        "hints": False,
        "undos": 0,
        "record": JUDGED["record"],
        "totals": JUDGED["judgement"]["totals"],
    }
    return kept.kept_deal(9 * (500 - number), **facts | more)


def deals_of(level, count, first=0, **more):
    """Deals that cost what those of a bot did, as ``benchmarks.levels`` measured them."""
    rows, deals = [row for row in MEASURED if row[0] == level], []
    for number in range(first, first + count):
        _, players, company, *figures = rows[number % len(rows)]
        phases = [{"count": figures[at], "cost": figures[at + 1]} for at in (0, 2)]
        named = zip(("gave_away", "spent_trump"), phases, strict=True)
        kinds = {kind: total | {"count": 1} for kind, total in named if total["cost"] > 0.04}
        totals = {"phases": phases, "kinds": kinds}
        deals.append(own_deal(number, players, company, totals=totals, **more))
    return deals


def keep(page, deals, exercises=()):
    """Make these the whole history. The exercises are of the first deal."""
    rows = [
        {"id": f"deal0:{at}", "deal": "deal0", "exercise": exercise, "tries": []}
        for at, exercise in enumerate(exercises)
    ]
    page.evaluate(_CLEAR)
    kept.keep(page, deals, rows)


def keep_exercises(page):
    keep(page, [own_deal(0)], JUDGED["judgement"]["exercises"])


def tries(page):
    """Each exercise's tries, as pairs of the day and whether it was right."""
    rows = kept.call(page, "store", "allExercises")
    return [[(one["day"], one["right"]) for one in row["tries"]] for row in rows]


def control_for(move):
    """The selector of what makes a move on the board."""
    return f".board [data-{'card' if len(move) == 2 else 'move'}='{move}']"
