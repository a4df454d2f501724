"""From a PostgreSQL URL to the options of a connection. No message quotes the URL's password."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from nlk.server.storage.interface import StorageError

# A database that has gone silent must become an error. The URL may choose other values.
_TIMEOUTS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
# Whatever the URL says: no other encoding holds every player's name.
_FIXED = {"client_encoding": "utf8"}


def connection_options(url: str) -> dict[str, Any]:
    try:
        return _TIMEOUTS | conninfo_to_dict(url) | _FIXED
    except (psycopg.Error, UnicodeError):
        raise StorageError(_fault_in(url)) from None


def _fault_in(url: str) -> str:
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    # Only what follows the last @ is sure to be no part of the password before it.
    query = url.rpartition("@")[2].partition("?")[2]
    for name in re.findall(r"(?:^|&)(\w{1,40})=", query, re.A):
        if name not in known:
            return f"the database's address has the option {name}, which PostgreSQL does not know"
    return "the database's address is not like postgresql://user@host/name?option=value"
