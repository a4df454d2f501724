"""The server that browsers play on. Its public surface is its routes and messages, not its modules.

``http`` answers requests, ``live`` runs the tables that are in use, and ``storage`` keeps them.
What happens at a table is decided in :mod:`nlk.table`.
"""
