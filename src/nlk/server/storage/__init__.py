"""Where tables are kept."""

from nlk.server.storage.interface import Conflict, Listener, Storage, StorageError

__all__ = ["Conflict", "Listener", "Storage", "StorageError"]
