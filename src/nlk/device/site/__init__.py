"""The builder of the app as static files. None of this runs on the device.

A build is a folder that any file host can serve under any path::

    index.html                   the one page; it names the build
    sw.js                        the service worker
    manifest.webmanifest, icons/
    app-ID/files.json            the hash and size of every file below; its own hash is ID
    app-ID/web/                  the client
    app-ID/runtime/              Pyodide, nlk's Python and the engine

Nothing in ``app-ID`` ever changes, so a page can only load files of its own build.
"""
