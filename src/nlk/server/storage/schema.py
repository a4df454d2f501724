"""The database's layout, in SQL that SQLite and PostgreSQL both read."""

from collections.abc import Callable

from nlk.server.storage.carry_over import carry_over
from nlk.server.storage.rows import Execute

# Version N is reached by the first N steps. Never change a released step: add one.
# A function in a step brings the stored data up to date.
MIGRATIONS: tuple[tuple[str | Callable[[Execute], None], ...], ...] = (
    (
        """CREATE TABLE tables (
            code TEXT PRIMARY KEY,
            version BIGINT NOT NULL,
            sheet TEXT NOT NULL,
            changed BIGINT NOT NULL
        )""",
        # Only the latest deal's. A finished deal's moves are in its record.
        """CREATE TABLE moves (
            code TEXT NOT NULL,
            deal INTEGER NOT NULL,
            step INTEGER NOT NULL,
            move TEXT NOT NULL,
            PRIMARY KEY (code, deal, step)
        )""",
        """CREATE TABLE deals (
            replay TEXT PRIMARY KEY,
            code TEXT NOT NULL,
            number INTEGER NOT NULL,
            ended BIGINT NOT NULL,
            record TEXT NOT NULL,
            UNIQUE (code, number)
        )""",
        "CREATE TABLE reviews (replay TEXT PRIMARY KEY, review TEXT NOT NULL)",
        "CREATE TABLE processes (process TEXT PRIMARY KEY, seen BIGINT NOT NULL)",
    ),
    (
        # The results of each evening that has ended. They last as long as their table.
        """CREATE TABLE evenings (
            code TEXT NOT NULL,
            number INTEGER NOT NULL,
            season INTEGER NOT NULL,
            evening TEXT NOT NULL,
            PRIMARY KEY (code, number)
        )""",
        # Who played each of a table's deals: a record has only their names.
        """CREATE TABLE lineups (
            code TEXT NOT NULL,
            number INTEGER NOT NULL,
            evening INTEGER NOT NULL,
            lineup TEXT NOT NULL,
            PRIMARY KEY (code, number)
        )""",
        "CREATE TABLE recoveries (code TEXT PRIMARY KEY, recovery TEXT NOT NULL)",
        carry_over,
    ),
)
VERSION = len(MIGRATIONS)
