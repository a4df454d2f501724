"""What the server counts, for Prometheus. No label holds a name, a code or an address."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

TABLES = Gauge("nlk_tables", "Tables in this process's memory.")
CONNECTIONS = Gauge("nlk_connections", "Open sockets of players and watchers.")
BOTS_WAITING = Gauge("nlk_bots_waiting", "Bots that are thinking or waiting to.")
COACH_WAITING = Gauge("nlk_coach_waiting", "Hints, advice and proofs that are running or waiting.")
REVIEWS_WAITING = Gauge("nlk_reviews_waiting", "Reviews that are running or waiting to.")
ENGINE_UP = Gauge("nlk_engine_up", "1 while the engine works, and 0 while it starts or is down.")
LAG = Gauge("nlk_lag_seconds", "How late the event loop runs, as a running mean.")
MOVES = Counter("nlk_moves", "Moves that this process has stored.")
BOT_MOVES = Counter(
    "nlk_bot_moves", "Bots' choices that need the engine: full, weakened or replaced.", ["strength"]
)
BOT_WAIT_SECONDS = Histogram("nlk_bot_wait_seconds", "Bots' waits for a thread.", buckets=_SECONDS)
REFUSALS = Counter("nlk_refusals", "Requests refused on a socket.", ["code"])
SAVE_SECONDS = Histogram("nlk_save_seconds", "From a change to its commit.", buckets=_SECONDS)
FULL_COLLECTION_SECONDS = Histogram(
    "nlk_full_collection_seconds", "Stops to collect all garbage.", buckets=_SECONDS
)

for _strength in ("full", "weakened", "replaced"):
    BOT_MOVES.labels(_strength)  # An alert on its rate needs the series before the first such move.
