"""The names of a device's tables and deals. No server's name has their form.

``web/transport/index.js`` tells them by the same prefixes.
"""

from nlk.table.codes import new_code

# A server's codes are shorter and have no Y, and the names of its deals have no full stop.
TABLE_PREFIX = "MY"
DEAL_PREFIX = "my."


def new_table_code() -> str:
    return TABLE_PREFIX + new_code()


def deal_name(replay: str) -> str:
    return DEAL_PREFIX + replay.removeprefix(DEAL_PREFIX)
