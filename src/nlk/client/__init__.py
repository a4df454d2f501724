"""The client in ``web`` as a browser gets it, from a server or from a build of the app."""
