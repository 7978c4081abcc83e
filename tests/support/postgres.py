"""A real Postgres in a temporary folder, on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import quote

from tests.support.server import closed_port

PASSWORD = "s3cr%t@pw/x"  # Awkward for URLs and for config parsers.


def find_programs():
    """The folder that holds initdb, or None."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    if shutil.which("pg_config"):
        folders.insert(
            0, Path(subprocess.check_output(["pg_config", "--bindir"], text=True).strip())
        )
    if initdb := shutil.which("initdb"):
        folders.insert(0, Path(initdb).resolve().parent)
    return next((folder for folder in folders if (folder / "initdb").exists()), None)


class Postgres:
    def __init__(self, programs, durable=False):
        self.programs = programs
        self.port = closed_port()
        self._durable = durable
        self._numbers = itertools.count()

    def __enter__(self):
        self._home = Path(tempfile.mkdtemp(prefix="etl-postgres-"))
        self.sockets = self._home
        (self._home / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            shutil.chown(self._home, "postgres")
        # Tests connect thousands of times, and SCRAM, the default, is slow by design.
        self._run("initdb", "-D", "data", "-U", "etl", "-A", "md5", "--pwfile", "password",
                  "-E", "UTF8", "--locale", "C", "--no-sync")  # fmt: skip
        # The zone is not UTC, so that a time taken for local shows.
        options = f"-p {self.port} -h 127.0.0.1 -k {self.sockets} -c timezone=America/Vancouver"
        if not self._durable:
            options += " -c fsync=off -c jit=off -c full_page_writes=off -c autovacuum=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", options)
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")
        shutil.rmtree(self._home)

    def url(self, database):
        return f"postgres://etl:{quote(PASSWORD, safe='')}@127.0.0.1:{self.port}/{database}"

    def execute(self, sql, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as connection:
            connection.execute(sql)

    def create_database(self):
        """With a collation under which text does not sort as it does on SQLite."""
        name = f"test{next(self._numbers)}"
        locale = "locale_provider icu icu_locale 'en-US'"
        self.execute(f"create database {name} template template0 {locale}")
        return self.url(name)

    def copy_database(self, template):
        name = f"test{next(self._numbers)}"
        self.execute(f"create database {name} template {template}")
        return self.url(name)

    def drop_database(self, name):
        self.execute(f"drop database {name} with (force)")

    def _run(self, program, *arguments):
        subprocess.run(
            [self.programs / program, *arguments],
            cwd=self._home,
            user="postgres" if os.geteuid() == 0 else None,  # Postgres refuses to run as root.
            stdout=subprocess.DEVNULL,
            check=True,
        )
