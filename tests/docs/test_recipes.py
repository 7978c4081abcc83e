"""The recipes for running and looking after the job, taken from the docs as they are written."""

import json
import re
import shutil
import sqlite3
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import pytest

from etl import api
from tests.support import days
from tests.support.database import PUBLIC, RANKINGS, Database, as_time
from tests.support.manual import block, blocks, here, run_crontab, shell, sqlite3_path
from tests.support.postgres import Postgres
from tests.support.program import etl

pytestmark = [pytest.mark.starts_empty, pytest.mark.slow, pytest.mark.over_http]

RUNNING, POSTGRES, HISTORY = "docs/running.md", "docs/postgres.md", "docs/history.md"


def snapshots():
    return list(Path().glob("**/archive/*.zip"))


def test_the_readmes_crontab_loads_the_database_that_it_names(nhl, postgres_server):
    database = Database(postgres_server.create_database())
    Path(".venv").symlink_to(sys.prefix)
    crontab = block("README.md", "crontab", "run")
    (result,) = run_crontab(here(crontab.replace("/path/to/clone/nhl_scrabble.db", database.url)))
    assert result.ok().err == "" and database.statuses() == ["ok", "ok"]
    assert list(Path().glob("*.db")) == [] and len(snapshots()) == 1


def test_the_crontab_is_silent_while_all_is_well(nhl):
    crontab = here(block(RUNNING, "crontab", "/opt/nhl"))
    assert [result.ok().out + result.err for result in run_crontab(crontab)] == ["", ""]
    Path("report.html").unlink()
    nhl.fail("/v1/roster/TOR", 404)
    assert "TOR" in run_crontab(crontab)[0].err
    assert Path("report.html").exists() and len(snapshots()) == 2


def unit(name):
    settings = dict(re.findall(r"^(\w+)=(.*)", here(block(RUNNING, "ini", name)), re.M))
    return settings, dict(pair.split("=") for pair in settings["Environment"].split())


def test_the_timers_service(nhl):
    settings, variables = unit("nhl-run.service")
    shell(f"{settings['ExecStart']}\n{settings['ExecStopPost']}", **variables).ok()
    assert Database("nhl.db").statuses() == ["ok", "ok"]
    assert Path("report.html").exists() and len(snapshots()) == 1


def test_the_workflow_fails_without_its_secret(nhl, postgres_server):
    (step,) = re.findall(r"run: \|\n((?: {10}.*\n)+)", block(RUNNING, "yaml", "secrets"))
    step, path = textwrap.dedent(step), f"{sys.prefix}/bin"
    unset = shell(step, PATH=path, ETL_DATABASE_URL="")
    assert unset.exit_code != 0 and "secret" in unset.err and list(Path().iterdir()) == []
    database = Database(postgres_server.create_database())
    shell(step, PATH=path, ETL_DATABASE_URL=database.url).ok()
    assert database.statuses() == ["ok", "ok"]


def loaded_at(database):
    return as_time(database.value(block(RUNNING, "sql", "refreshed_at")))


def test_the_freshness_query_is_stale_while_a_team_has_never_loaded(nhl, db):
    nhl.fail("/v1/roster/TOR", 500)
    days.run(0)
    assert loaded_at(db).year == 1970
    nhl.heal()
    days.run(1)
    assert loaded_at(db) == days.at(1)()


def test_the_freshness_query_gives_the_stalest_teams_time(nhl, db):
    days.run(0)
    nhl.fail("/v1/roster/TOR", 500)
    days.run(30)
    assert loaded_at(db) == days.START


def test_backup_and_restore_on_sqlite(nhl):
    backup, restore = (block(HISTORY, "sh", word) for word in (".backup", "-wal"))
    assert shell(backup, PATH=sqlite3_path()).exit_code != 0  # There is no database yet.
    database = Database("nhl.db")
    for job in ("rosters", "words"):
        etl("run", job, *database.flags).ok()
        shell(backup, PATH=sqlite3_path()).ok()
    with closing(sqlite3.connect("nhl.db")) as client:  # The shell lacks this collation.
        client.create_collation("mine", lambda one, other: 0)
        client.executescript("create table own (a unique collate mine); insert into own values (1)")
    assert shell(backup, PATH=sqlite3_path()).ok().out == ""
    assert Database("backup.db").value("pragma journal_mode") == "delete"
    before = database.dump()
    database.execute("delete from legal_words")
    shell(restore).ok()
    assert database.dump() == before
    etl("run", *database.flags).ok()
    assert database.value("pragma journal_mode") == "wal"


def run_sql(database, word):
    database.execute(*filter(str.strip, block(POSTGRES, "sql", word).split(";")))


def as_role(database, role):
    return re.sub("//.*@", f"//{role}:change%20me@", database.url)


def test_the_roles_and_a_restore_on_another_shared_server(nhl, postgres_server):
    with Postgres(postgres_server.programs) as one, Postgres(postgres_server.programs) as other:
        old, new = Database(one.create_database()), Database(other.create_database())
        old.execute("create table private (n integer)")
        run_sql(old, "authorization")
        etl("run", "--database-url", as_role(old, "nhl"), "--schema", "nhl").ok()

        run_sql(old, "create role dashboard")
        run_sql(old, "to dashboard")
        flags = ["--database-url", as_role(old, "dashboard"), "--schema", "nhl"]
        for command in ("rankings", "status", "report", "player stone", "team tor", "check"):
            etl(*command.split(), *flags).ok()
        etl("run", *flags).refused(1, "permission denied")
        assert not old.value("select has_table_privilege('dashboard', 'public.private', 'select')")

        path = f"{postgres_server.programs}:/bin"
        shell(block(POSTGRES, "sh", "pg_dump"), PATH=path, DIRECT_URL=as_role(old, "nhl")).ok()
        run_sql(new, "authorization")
        shell(block(POSTGRES, "sh", "pg_restore"), PATH=path, DIRECT_URL=as_role(new, "nhl")).ok()
        assert Database(new.url, "nhl").dump() == Database(old.url, "nhl").dump()
        etl("run", "--database-url", as_role(new, "nhl"), "--schema", "nhl").ok()


@pytest.fixture
def hosted(postgres_server):
    """A database as a hosted server's administrator has it. He owns it, and is no superuser."""
    with Postgres(postgres_server.programs) as server:
        server.execute("create role admin login createrole createdb password 'change me'")
        server.execute("create database hockey owner admin")
        yield Database(as_role(Database(server.url("hockey")), "admin"))


def test_the_roles_on_a_hosted_server(nhl, hosted):
    run_sql(hosted, "authorization")
    job = Database(as_role(hosted, "nhl"), "nhl")
    etl("run", *job.flags).ok()
    run_sql(hosted, "create role dashboard")
    run_sql(hosted, "to dashboard")

    dashboard = Database(as_role(hosted, "dashboard"))
    assert dashboard.dump(PUBLIC) == job.dump(PUBLIC)
    assert loaded_at(dashboard) == loaded_at(job)
    with api.connect(dashboard.url) as connection:
        assert connection.exec_driver_sql("select count(*) from team_rankings").scalar() == 4

    # Only the administrator needs to name the schema.
    etl("rankings", "--database-url", job.url).ok()
    etl("rankings", *hosted.flags).refused(1, "--schema")
    etl("rankings", *hosted.flags, "--schema", "nhl").ok()

    job.execute("create view of_a_later_release as select 1")
    assert dashboard.value("select * from of_a_later_release") == 1


def test_a_restore_of_the_wrong_schema_fails(nhl, pg, postgres_server):
    etl("run", "rosters").ok()
    new, path = Database(postgres_server.create_database()), f"{postgres_server.programs}:/bin"
    dump, restore = (block(POSTGRES, "sh", word) for word in ("pg_dump", "pg_restore"))
    shell(dump.replace("nhl", "public"), PATH=path, DIRECT_URL=pg.url).ok()
    assert shell(restore, PATH=path, DIRECT_URL=new.url).exit_code != 0
    shell(restore.replace("nhl", "public"), PATH=path, DIRECT_URL=new.url).ok()
    assert new.dump() == pg.dump()


def test_the_history_commands(nhl, sqlite):
    commands = [text for text in blocks(HISTORY, "sh") if "nhl-scrabble-etl" in text]
    shell("".join(commands), PATH=f"{sys.prefix}/bin").ok()
    assert Database("rebuilt.db").dump(RANKINGS) == Database("elsewhere.db").dump(RANKINGS)


def test_the_ping_the_webhook_and_the_orchestrators_task(nhl, sqlite):
    exec(here(block(RUNNING, "python", "api.run")), {})
    assert sqlite.statuses() == ["ok", "ok"] and len(snapshots()) == 1
    if not (curl := shutil.which("curl")):
        pytest.skip("No curl. Put it on PATH (apt install curl).")
    nhl.fail("/ping", b"ok")
    nhl.fail("/hook", b"ok")
    recipe, path = block(RUNNING, "sh", "curl"), f"{sys.prefix}/bin:{Path(curl).parent}"
    for fault in ([], ["/v1/roster/TOR"]):
        for prefix in fault:
            nhl.fail(prefix, 404)
        shell(recipe, PATH=path, PING_URL=f"{nhl.url}/ping", WEBHOOK_URL=f"{nhl.url}/hook").ok()
    assert [path for path in nhl.paths if path in ("/ping", "/hook")] == ["/ping", "/hook"]
    assert json.loads(nhl.posted)["status"] == "partial"
