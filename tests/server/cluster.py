"""A throwaway PostgreSQL server on loopback.

``python -m tests.server.cluster COMMAND`` runs the command with a new database's URL after it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.helpers import free_port


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), shutil.which("pg_ctl")]
    return next((Path(program).parent for program in found if program), None)


class Cluster:
    """Only a ``durable`` one waits for the disk. In tests, nothing but processes crash."""

    def __init__(self, durable=False):
        self._syncing = "" if durable else "-F"
        self._programs, self._port, self._numbers = postgres_programs(), free_port(), count()
        assert self._programs, "These tests need PostgreSQL installed."
        self._folder = Path(tempfile.mkdtemp(prefix="nlk-postgres-"))
        self.data_folder = self._folder / "data"
        self.address = f"postgresql://nlk@127.0.0.1:{self._port}"
        # PostgreSQL refuses to run as root.
        self._as = {"user": "postgres"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}

    def __enter__(self):
        if self._as:
            shutil.chown(self._folder, **self._as)
        self._run("initdb", "--auth=trust", "--username=nlk", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.data_folder, *arguments]
        subprocess.run(command, cwd=self._folder, stdout=subprocess.DEVNULL, check=True, **self._as)

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k {self._folder} {self._syncing}"
        self._run("pg_ctl", "-o", options, "-l", self._folder / "log", "start")

    def crash(self):
        """With no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    def new_database(self):
        """A schema serves as well as a database, and is hundreds of files fewer."""
        import psycopg

        name = f"nlk{next(self._numbers)}"
        with psycopg.connect(f"{self.address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.address}/postgres?options=-csearch_path%3D{name}"


if __name__ == "__main__":
    with Cluster(durable=True) as cluster:
        sys.exit(subprocess.call([*sys.argv[1:], cluster.new_database()]))
