"""A table with no I/O: its people, its deals, what they may ask for and what each may see.

A :class:`~nlk.table.state.Table` is immutable, and every change is a function that returns the next
one. Whoever hosts a table, be it a server or a browser, does the same four things: it applies
players' commands (``apply``), does what is due (``schedule``), saves the result, and only then
shows each viewer their share of it (``views``).
"""
