"""Where tables are kept."""

from nlk.server.storage.interface import (
    Conflict,
    Damaged,
    Listener,
    LocalFault,
    Storage,
    StorageError,
)

__all__ = ["Conflict", "Damaged", "Listener", "LocalFault", "Storage", "StorageError"]
