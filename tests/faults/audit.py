"""Compare what the clients were told with what the database holds."""

from contextlib import closing

from nlk.record import parse_record
from nlk.server.storage.places import open_database
from nlk.server.storage.sql import SHEET


def audit(place, ledger, players):
    """Every broken promise, in words. Reading a record or a live deal replays it."""
    deals, latest = {}, {}
    with closing(open_database(place)) as database, database.transaction(snapshot=True):
        for code, number, text in list(database.rows("SELECT code, number, record FROM deals")):
            deals[code, number] = parse_record(text).match.deals[0]
        for code, sheet in list(database.rows("SELECT code, sheet FROM tables")):
            current = SHEET.validate_json(sheet).round
            rows = list(
                database.rows("SELECT step, move FROM moves WHERE code = ? ORDER BY step", code)
            )
            assert [step for step, _ in rows] == list(range(len(rows)))
            deals[code, current.number] = current.deal(move for _, move in rows)
            latest[code] = current.number, len(rows)

    broken = [f"two moves were acknowledged at {at}" for at in ledger.contradictions]
    for (code, number, step), move in ledger.moves.items():
        steps = deal.view.steps if (deal := deals.get((code, number))) else ()
        stored = str(steps[step].move) if step < len(steps) else "nothing"
        if move != ("draw" if stored.startswith("draw") else stored):
            broken.append(
                f"{move} was acknowledged at {code, number, step}, but {stored} is stored"
            )
    for code, (newest, _) in latest.items():
        broken += [
            f"deal {n} of {code} is lost" for n in range(1, newest) if (code, n) not in deals
        ]
    broken += [
        f"a client of {p.code} is not where the database is"
        for p in players
        if p.place != latest[p.code]
    ]
    return broken, len(deals)
