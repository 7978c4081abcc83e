"""The forms of a Postgres URL, and what a failed connection says."""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest

from etl.db import postgres
from etl.db.location import locate
from tests.support import server
from tests.support.cases import cases
from tests.support.postgres import Postgres
from tests.support.program import etl, etl_process, wait_until

pytestmark = pytest.mark.starts_empty


def parameters(url):
    """What psycopg is given, without the defaults."""
    engine = postgres.new_engine(locate(url))
    _, given = engine.dialect.create_connect_args(engine.url)
    defaults = ("context", "keepalives_idle", "client_encoding")
    return {name: str(value) for name, value in given.items() if name not in defaults}


@cases(
    ("url", "expected"),
    {
        "ssl=true": ("postgres://h/db?ssl=true", {"sslmode": "require"}),
        "one port for two hosts": ("postgres://a,b/db?port=7", {"host": "a,b", "port": "7,7"}),
        "a port for each host": ("postgres://a:1,[::1]:2/db", {"host": "a,::1", "port": "1,2"}),
        "a port for one host": ("postgres://a:1,b/db", {"host": "a,b", "port": "1,"}),
        "+ in a value": ("postgres://h/db?password=a+b", {"password": "a+b"}),
        "@ in a value": ("postgres://h:7/db?user=me@cloud", {"user": "me@cloud", "port": "7"}),
        "@ in a value, with a login": (
            "postgres://me:pw@h/db?application_name=a@b@c",
            {"host": "h"},
        ),
        "@ in a value, with a user and a port": (
            "postgres://me@h:7/db?application_name=a@b",
            {"user": "me", "host": "h", "application_name": "a@b"},
        ),
        "a query in a password": ("postgres://me:a/b?c=d@h/db", {"password": "a/b?c=d"}),
        "a socket's folder": ("postgres://%2Frun%2Fpg/db", {"host": "/run/pg"}),
        "a driver": ("postgresql+psycopg2://me@h/db", {"user": "me", "dbname": "db"}),
        "capitals": ("POSTGRES://h/db", {"host": "h"}),
        "/ in a password": ("postgres://me:12/3?x#@h/db", {"password": "12/3?x#", "host": "h"}),
        "/ after a number": ("postgres://me:12/34@h/db", {"password": "12/34", "host": "h"}),
        "% in a password": ("postgres://me:50%off@h/db", {"password": "50%off"}),
        "@ in a user": ("postgres://me@cloud:pw@h/db", {"user": "me@cloud", "host": "h"}),
        "= in options": ("postgres://h/db?options=-cjit=off", {"options": "-cjit=off"}),
        "+ in options": ("postgres://h/db?options=-c+jit%3Doff", {"options": "-c jit=off"}),
        "hosts repeated": ("postgres:///db?host=a:1&host=b:2", {"host": "a,b", "port": "1,2"}),
        "both kinds at once": ("postgres://me:a/b@%2Frun/db?options=-cjit=off", {"host": "/run"}),
        "psycopg's own": ("postgres://h/db?prepare_threshold=0&sslmode=&", {"host": "h"}),
        "a timeout": ("postgres://h/db?connect_timeout=3", {"connect_timeout": "3"}),
    },
)
def test_the_forms_of_psql_and_of_sqlalchemy(url, expected):
    assert expected.items() <= parameters(url).items()


def test_an_unknown_parameter_is_named():
    etl("status", "--database-url", "postgres://127.0.0.1/db?pgbouncer=true").refused(
        2, "pgbouncer"
    )


def test_the_default_timeout_yields_to_the_environment(monkeypatch):
    assert parameters("postgres://h/db")["connect_timeout"] == "10"
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "60")
    assert "connect_timeout" not in parameters("postgres://h/db")


@pytest.fixture
def service(pg, postgres_server, monkeypatch):
    """The service `nhl`, which is this test's database."""
    url = pg.location.url
    Path("services").write_text(
        f"[nhl]\nhost=127.0.0.1\nport={postgres_server.port}\nuser=etl\n"
        f"password={url.password}\ndbname={url.database}\n"
    )
    monkeypatch.setenv("PGSERVICEFILE", "services")


def test_the_forms_connect(service, pg, postgres_server):
    etl("migrate").ok()
    port = postgres_server.port
    for form in (
        pg.url.replace("@127", f"@127.0.0.1:{server.closed_port()},127"),
        pg.url.replace(f":{port}", ",127.0.0.1") + f"?port={port}",
        pg.url.replace("127.0.0.1", quote(str(postgres_server.sockets), safe="")),
        "service=nhl",
        "postgresql://?service=nhl",
    ):
        assert "already at" in etl("migrate", "--database-url", form).ok().out


@pytest.mark.slow
def test_an_authority_that_the_driver_cannot_find(postgres_server):
    if not shutil.which("openssl"):
        pytest.skip("No openssl. Put it on PATH (apt install openssl).")
    with Postgres(postgres_server.programs) as secure:
        data = secure.sockets / "data"
        make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt"
        command = [*make.split(), "-subj", "/CN=127.0.0.1"]
        subprocess.run(command, cwd=data, user=data.stat().st_uid, check=True, capture_output=True)
        secure.execute("alter system set ssl = on")
        secure.execute("select pg_reload_conf()")
        flags = ["migrate", "--database-url", secure.url("postgres?ssl=true")]
        wait_until(lambda: etl(*flags).exit_code == 0)

        flags[-1] = secure.url("postgres?sslrootcert=system")
        bare = {name: value for name, value in os.environ.items() if "SSL_CERT" not in name}
        result = etl_process(*flags, env=bare).refused(1, "sslrootcert=system", "SSL_CERT_FILE")
        assert "server is up" not in result.err
        etl_process(*flags, env=bare | {"SSL_CERT_FILE": str(data / "server.crt")}).ok()


@cases(
    ("url", "variables", "named"),
    {
        "by itself": ("service=nhl", {}, "service=nhl"),
        "in a URL": ("postgresql://?service=nhl", {}, "service=nhl"),
        "in a variable": ("postgresql://", {"PGSERVICE": "nhl"}, "PGSERVICE=nhl"),
    },
)
def test_a_service_is_refused_beside_pghost(service, pg, monkeypatch, url, variables, named):
    for name, value in {"PGHOST": "localhost", **variables}.items():
        monkeypatch.setenv(name, value)
    for command in ("migrate", "status"):
        etl(command, "--database-url", url).refused(2, named, "PGHOST")
    assert pg.tables() == []
    monkeypatch.delenv("PGHOST")
    etl("migrate", "--database-url", url).ok()


@cases(
    ("url", "pghost"),
    {
        "the URL names the host": ("postgresql://127.0.0.1?service=nhl", "localhost"),
        "PGHOST is a socket's folder": ("service=nhl", "{folder}"),
        "PGHOST is empty": ("service=nhl", ""),
    },
)
def test_a_service_reaches_psqls_server_where_pghost_cannot_mislead(
    service, pg, postgres_server, monkeypatch, url, pghost
):
    monkeypatch.setenv("PGHOST", pghost.format(folder=Path.cwd()))
    etl("migrate", "--database-url", url).ok()
    psql = [postgres_server.programs / "psql", "-XAtc", "select count(*) from etl_runs", url]
    assert subprocess.check_output(psql, text=True) == "0\n"
