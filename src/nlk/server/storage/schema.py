"""The database's layout, in SQL that SQLite and PostgreSQL both read."""

# Version N is reached by the first N steps. Never change a released step: add one.
MIGRATIONS = (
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
)
VERSION = len(MIGRATIONS)
