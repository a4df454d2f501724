"""A made-up past in a browser's history: judged deals, and exercises from a real judgement."""

import json
from datetime import UTC, datetime

from tests.helpers import FIXTURES

JUDGED = json.loads((FIXTURES / "judgement-v1.json").read_bytes())
MEASURED = json.loads((FIXTURES / "level-deals.json").read_bytes())
FIRST_DAY = datetime(2024, 3, 1, 12, tzinfo=UTC).timestamp() * 1000
HOUR = 3_600_000
NAMES = ["Anna", "Bence", "Csilla", "Dani", "Emese", "Feri", "Gabi", "Huba", "Ilka"]

_KEEP = """async ({ deals, exercises }) => {
  const load = (name) => import(new URL(`web/history/${name}.js`, document.baseURI));
  const [{ transact }, rows, { announceChange }] = await Promise.all(
    ["database", "rows", "changes"].map(load));
  const names = [...rows.DEAL_SHELVES, ...rows.EXERCISE_SHELVES];
  await transact(names, "readwrite", async (shelves) => {
    for (const name of names) shelves[name].clear();
    for (const deal of deals) rows.putDeal(shelves, deal);
    for (const exercise of exercises) await rows.mergeExercise(shelves, exercise);
  });
  announceChange();
}"""
_TRIES = """async () => {
  const { allExercises } = await import(new URL("web/history/store.js", document.baseURI));
  return (await allExercises()).map(({ tries }) => tries.map(({ day, right }) => [day, right]));
}"""


def kept_deal(number, players=4, company="casual", **more):
    """The player has seat 0, and loses every fifth deal."""
    return {
        "id": f"deal{number}",
        "ended": FIRST_DAY + 9 * HOUR * number,
        "table": "ABCD",
        "table_name": "",
        "names": NAMES[:players],
        "bots": [None] + [company] * (players - 1),
        "seat": 0,
        "loser": 1 if number % 5 else 0,
        "drawn": [],
        "hints": False,
        "undos": 0,
        "covered": False,
        "from_position": False,
        "record": JUDGED["record"],
        "totals": JUDGED["judgement"]["totals"],
    } | more


def deals_of(level, count, first=0, **more):
    """Deals that cost what those of a bot did, as ``benchmarks.levels`` measured them."""
    rows, deals = [row for row in MEASURED if row[0] == level], []
    for number in range(first, first + count):
        _, players, company, *figures = rows[number % len(rows)]
        phases = [{"count": figures[at], "cost": figures[at + 1]} for at in (0, 2)]
        named = zip(("gave_away", "spent_trump"), phases, strict=True)
        kinds = {kind: total | {"count": 1} for kind, total in named if total["cost"] > 0.04}
        totals = {"phases": phases, "kinds": kinds}
        deals.append(kept_deal(number, players, company, totals=totals, **more))
    return deals


def keep(page, deals, exercises=()):
    """Make these the whole history. The exercises are of the first deal."""
    rows = [
        {"id": f"deal0:{at}", "deal": "deal0", "exercise": exercise, "tries": []}
        for at, exercise in enumerate(exercises)
    ]
    page.evaluate(_KEEP, {"deals": deals, "exercises": rows})


def keep_exercises(page):
    keep(page, [kept_deal(0)], JUDGED["judgement"]["exercises"])


def tries(page):
    """Each exercise's tries, as pairs of the day and whether it was right."""
    return page.evaluate(_TRIES)


def control_for(move):
    """The selector of what makes a move on the board."""
    return f".board [data-{'card' if len(move) == 2 else 'move'}='{move}']"
