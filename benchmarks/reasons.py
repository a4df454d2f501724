"""How often does a bad move get no real reason? ``python -m benchmarks.reasons [DEALS [FOLDER]]``

Judging the deals is most of the work. With a folder, their records and verdicts are kept there, so
that other reasons can be tried on the same mistakes.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from benchmarks.samples import played
from nlk import Deal, Record
from nlk.record import parse_record, to_text
from nlk.review import Review, review
from nlk.review.every_reason import with_every_reason
from nlk.review.reason_kinds import VAGUE

BOTS = ("beginner", "casual", "random", "skilled")
# The table sizes, each with the share of DEALS that is played at it.
SIZES = {4: 1, 6: 0.5, 9: 0.25}


def judged(players: int, number: int, folder: Path | None) -> tuple[Deal, Review]:
    path = folder and folder / f"{players}-{number}.json"
    if path and path.exists():
        kept = json.loads(path.read_bytes())
        return parse_record(kept["record"]).match.deals[0], kept["review"]
    bots = [BOTS[(number + seat) % len(BOTS)] for seat in range(players)]
    found = review(deal := played(bots, number, "reasons"))
    if path:
        path.write_text(json.dumps({"record": to_text(Record.of(deal)), "review": found}))
    return deal, found


def main(deals: str = "24", folder: str = "") -> None:
    everywhere = Counter[str]()
    for players, share in SIZES.items():
        kinds = Counter[str]()
        for number in range(round(share * int(deals))):
            deal, found = judged(players, number, Path(folder) if folder else None)
            bad = [c for c in found["choices"] if c["grade"] in ("bad", "very_bad")]
            explained = with_every_reason(deal, {**found, "choices": bad, "moments": []})
            kinds.update(moment["reason"] for moment in explained["moments"])
        vague = sum(kinds[kind] for kind in VAGUE)
        print(f"{players} seats: {vague} of {kinds.total()} bad moves get no reason", flush=True)
        everywhere += kinds
    print(*(f"{kind} {count}" for kind, count in everywhere.most_common()), sep=", ")


if __name__ == "__main__":
    main(*sys.argv[1:])
