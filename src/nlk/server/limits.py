"""How much the server accepts. ``docs/hosting.md`` lists the same figures."""

MAX_MESSAGE = 2048
MAX_WATCHERS = 50
MAX_DEVICES = 8  # Connections of one player, counting those that died unnoticed.
MAX_TABLES = 1000
MAX_LAG = 0.05  # Seconds. While the event loop runs later than this, new tables are refused.
MAX_BOT_WAIT = 0.2  # Seconds. The same while bots queue for this long on average.
MAX_SAVE_WAIT = 0.25  # Seconds. The same while moves keep waiting this long for their saves.
BOT_PATIENCE = 1.0  # Seconds. A bot that has queued for longer searches less.
MAX_UPLOAD = 200_000
MAX_STUDY_MOVES = 4000
MAX_REVIEWS_WAITING = 20
MAX_JUDGEMENTS_WAITING = 50
MAX_ASKERS = 32  # Tables and visitors that wait for the coach at once.
MAX_QUESTIONS_WAITING = 24  # For the coach, from one of them.
MAX_UNSENT = 64  # Messages that may wait for a slow client before it is dropped.

# Rates: each is so many at once, and then so many a second.
MESSAGES = (120, 40.0)  # On one connection, after its hello.
REACTIONS = (4, 0.5)  # On one connection.
HINTS = (20, 2.0)  # On one connection.
REQUESTS_TO_HOST = (8, 0.2)  # Claims and knocks on one connection.
NEW_TABLES = (40, 0.1)  # From one address.
MISSES = (60, 0.5)  # Codes and links that lead nowhere, from one address.
REVIEWS = (30, 0.1)  # Uploads, and reviews that are not yet stored, from one address.
JUDGEMENTS = (60, 0.5)  # From one address.
LOOKUPS = (600, 20.0)  # API calls from one address. One that replays moves counts more.
# Members have an allowance of their own, which strangers at the same address cannot use up.
MEMBERS_LOOKUPS = (300, 10.0)
MOVES_A_LOOKUP = 100
