"""What the client may ask for away from a table, and how it is told no.

None of it does I/O, so a server's routes and a browser's worker give the same answers.
"""
