"""Compare what the clients were told with what the database holds."""

from contextlib import closing

from nlk.record import parse_record
from nlk.server.storage.opening import open_database
from nlk.server.storage.rows import SHEET
from nlk.table.dealing import restore
from nlk.table.state import Table


def stored_deals(place, wanted=None):
    """By table and number, and each table's latest place. Reading a deal replays it."""
    deals, latest = {}, {}
    with closing(open_database(place)) as database, database.transaction(snapshot=True):
        for code, number, text in list(database.rows("SELECT code, number, record FROM deals")):
            if wanted is None or (code, number) in wanted:
                deals[code, number] = parse_record(text).match.deals[0]
        for code, sheet in list(database.rows("SELECT code, sheet FROM tables")):
            table = Table(code, SHEET.validate_json(sheet))
            moves = "SELECT step, move FROM moves WHERE code = ? ORDER BY step"
            rows = list(database.rows(moves, code))
            assert [step for step, _ in rows] == list(range(len(rows)))
            deals[code, table.deal_number] = restore(table, [move for _, move in rows]).deal
            latest[code] = table.deal_number, len(rows)
    return deals, latest


def lost_moves(place, acknowledged):
    """Ask straight after a kill: later, a lost move may have been played again."""
    deals, _ = stored_deals(place, {(code, number) for (code, number, _), _ in acknowledged})
    lost = []
    for (code, number, step), move in acknowledged:
        steps = deal.view.steps if (deal := deals.get((code, number))) else ()
        stored = str(steps[step].move) if step < len(steps) else "nothing"
        if move != ("draw" if stored.startswith("draw") else stored):
            lost.append(f"{move} was acknowledged at {code, number, step}, but {stored} is stored")
    return lost


def audit(place, ledger, players):
    """Every broken promise, in words, and the number of deals."""
    deals, latest = stored_deals(place)
    broken = lost_moves(place, ledger.moves.items())
    broken += [f"two moves were acknowledged at {at}" for at in ledger.contradictions]
    for code, (newest, _) in latest.items():
        broken += [
            f"deal {n} of {code} is lost" for n in range(1, newest) if (code, n) not in deals
        ]
    astray = [player.code for player in players if player.place != latest[player.code]]
    return broken + [f"a client of {code} is not where the database is" for code in astray], len(
        deals
    )
