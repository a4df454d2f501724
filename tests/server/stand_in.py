"""A stand-in for cloudflared and for Cloudflare's edge. It reaches nothing beyond this machine.

Its lines have the form of cloudflared 2026.8.2's. As a program, it notes how it was started, and
then logs whatever a test writes for it.
"""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path

import psutil

TIME = "2026-08-20T19:00:00Z"
GREETING = [
    f"{TIME} INF Terms of Use (https://www.cloudflare.com/website-terms/)",
    f"{TIME} INF Requesting new quick Tunnel on trycloudflare.com...",
]
CONNECTED = f"{TIME} INF Registered tunnel connection connIndex=0 location=bud01 protocol=quic"
RETRYING = f"{TIME} INF Retrying connection in up to 2s connIndex=0 event=0"
DISOWNED = (
    f'{TIME} ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"'
)
OFFLINE = (
    'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host'
)
EXIT = "exit"
IGNORE_SIGTERM = "ignore SIGTERM"


def created(name):
    box = ["Your quick Tunnel has been created! Visit it at:", url_of(name)]
    return [*GREETING, *(f"{TIME} INF |  {line:60}  |" for line in box)]


def url_of(name):
    return f"https://{name}.trycloudflare.com"


def edge(name, visitor):
    """What Cloudflare does to the headers of a request that comes from the address ``visitor``."""

    def rewrite(head):
        head = re.sub(rb"(?im)^(host|cf-connecting-ip|x-forwarded-proto):.*\n", b"", head)
        added = [
            f"Host: {name}.trycloudflare.com",
            f"CF-Connecting-IP: {visitor}",
            f"X-Forwarded-For: {visitor}",
            "X-Forwarded-Proto: https",
        ]
        return head + "".join(f"{line}\r\n" for line in added).encode()

    return rewrite


class StandIn:
    """Puts the program into ``folder``, and drives its runs, which count from 1."""

    def __init__(self, folder):
        self.folder, self.program = folder, folder / "cloudflared"
        folder.mkdir()
        # Without exec, so that it stands behind a launcher, as some installers have it.
        self.program.write_text(f'#!/bin/sh\n"{sys.executable}" "{__file__}" "{folder}" "$@"\n')
        self.program.chmod(0o755)

    def log(self, run, *lines):
        with (self.folder / f"{run}.log").open("a") as file:
            file.write("".join(f"{line}\n" for line in lines))

    def start_of(self, run):
        note = self.folder / f"{run}.json"
        return json.loads(note.read_text()) if note.exists() else None

    def has_ended(self, run):
        try:
            return psutil.Process(self.start_of(run)["pid"]).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True


def main(folder, *arguments):
    run = len(list(folder.glob("*.json"))) + 1
    settings = [name for name in os.environ if name.startswith("TUNNEL_")]
    note = folder / "note"
    note.write_text(json.dumps({"pid": os.getpid(), "arguments": arguments, "settings": settings}))
    note.rename(folder / f"{run}.json")
    (folder / f"{run}.log").touch()
    with (folder / f"{run}.log").open() as log:
        while (line := log.readline()) != f"{EXIT}\n":
            if line == f"{IGNORE_SIGTERM}\n":
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
            elif line:
                print(line, end="", file=sys.stderr, flush=True)
            else:
                time.sleep(0.02)
    sys.exit(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
