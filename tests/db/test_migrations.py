import hashlib
import re
import shutil

import pytest
import sqlalchemy as sa

from etl.db import schema, views
from etl.db.models import Base
from etl.db.queries import stored_systems
from etl.db.writer import lock_database
from etl.scoring.tile_sets import SYSTEMS
from tests.support.program import ROOT, etl, etl_process
from tests.support.revisions import OLDER_REVISIONS, fill, view_texts

pytestmark = pytest.mark.starts_empty

# An installed view changes only in an upgrade. So when this sum changes, add a revision for it.
VIEWS_CHECKSUMS = {"0005": "b67d742b3f46", "0006": "a3be135a68cb"}
ENGINES = ("sqlite", "postgresql")
CACHES = {
    "name_scores",
    "base_team_totals",
    "base_name_words",
    "base_careers",
    "base_stints",
    "base_listed_totals",
    "base_franchise_spells",
    "base_moves",
    "base_team_moves",
    schema.VERSION_TABLE,
}

USERS_OWN = [
    "create table my_picks (player_id bigint references base_players on delete cascade, note text)",
    "insert into my_picks values (1, 'mine')",
    "create view my_table as select count(*) as teams from team_rankings",
]

# The copy-and-swap that SQLite needs for most changes. Postgres alters in place.
REBUILD = """
    for table in ("base_scoring_systems", "base_players", "base_teams"):
        how = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
        with op.batch_alter_table(table, recreate=how) as batch:
            batch.add_column(sa.Column("extra", sa.Integer))
"""
CARELESS_REBUILD = """
    op.execute("create table copy as select * from legal_words where score < 10")
    op.execute("drop table legal_words")
    op.execute("alter table copy rename to legal_words")
"""


def test_a_change_to_a_view_comes_with_a_revision():
    texts = [views.view_sql(name, engine) for name in views.FIRST_REVISIONS for engine in ENGINES]
    words = re.sub("--.*", "", "\n".join([*views.FIRST_REVISIONS, *texts])).split()
    checksum = hashlib.sha256(" ".join(words).encode()).hexdigest()[:12]
    assert VIEWS_CHECKSUMS[max(VIEWS_CHECKSUMS)] == checksum, "add a revision, and a sum for it"
    assert max(VIEWS_CHECKSUMS) <= schema.head()


def test_every_file_makes_a_view():
    files = {file.stem for file in (ROOT / "etl/db/views").glob("*.sql")}
    assert files and files <= views.FIRST_REVISIONS.keys()


def alembic(*arguments):
    return etl_process("-c", ROOT / "alembic.ini", *arguments, python=("-m", "alembic"))


def describe(connection):
    """All that the engine reports of each table, which is more than `alembic check` compares."""
    inspector = sa.inspect(connection)

    def definition(table):
        return connection.scalar(sa.text(f"select sql from sqlite_master where name = '{table}'"))

    return {
        table: [
            [
                (c["name"], repr(c["type"]), c["nullable"], c["default"])
                for c in inspector.get_columns(table)
            ],
            inspector.get_pk_constraint(table),
            sorted(map(str, inspector.get_foreign_keys(table))),
            sorted(map(str, inspector.get_check_constraints(table))),
            [(i["name"], i["column_names"], i["unique"]) for i in inspector.get_indexes(table)],
            connection.dialect.name == "sqlite" and "WITHOUT ROWID" in definition(table),
        ]
        for table in inspector.get_table_names()
        if table != schema.VERSION_TABLE
    }


def test_the_migrations_give_what_the_models_and_the_views_files_say(db, new_database):
    etl("migrate").ok()
    with (declared := new_database()).engine.begin() as connection:
        Base.metadata.create_all(connection)
        views.install_views(connection, old_revision=None)
    with db.engine.connect() as from_migrations, declared.engine.connect() as from_models:
        assert describe(from_migrations) == describe(from_models) != {}
    assert view_texts(declared) == view_texts(db)
    with db.engine.connect() as connection:
        stored = stored_systems(connection)
    for name, tiles in SYSTEMS.items():
        assert (stored[name].points, stored[name].folds) == (tiles.points, tiles.folds)


@pytest.mark.over_http
@pytest.mark.slow
def test_alembic_is_imported_only_to_change_the_schema(nhl, sqlite):
    code = "import sys; from etl import api; api.run(); print('alembic' in sys.modules)"
    assert [etl_process(python=("-c", code)).ok().out for _ in range(2)] == ["True\n", "False\n"]


@pytest.mark.slow
def test_alembic_works_from_the_checkout_and_leaves_users_tables_alone(db):
    db.execute("create table alembic_version (version_num text)", "create table mine (n integer)")
    alembic("upgrade", "head").ok()
    assert "No new upgrade operations" in alembic("check").ok().out
    assert db.rows("select * from team_rankings") == []
    alembic("downgrade", "-1").refused(1, "backup")
    assert {"alembic_version", "mine"} < set(db.tables())
    assert db.value(f"select version_num from {schema.VERSION_TABLE}") == schema.head()


@pytest.mark.slow
def test_alembic_and_migrate_respect_the_lock(db):
    with lock_database(db.location):
        alembic("upgrade", "head").refused(75, "Another writer")
        etl("migrate").refused(75, "Another writer")


def check_upgrade_keeps_everything(db, revision):
    fill(db, revision)
    db.execute(*USERS_OWN)
    assert all(db.value(f"select count(*) from {table}") for table in db.tables())
    # By their columns of that time, since a later revision may add more.
    queries = [
        f"select {', '.join(set(db.columns(table)) - {'needs_filling'})} from {table}"
        for table in set(db.tables()) - CACHES
    ]
    before = [sorted(db.rows(query), key=str) for query in queries]

    etl("migrate").ok()

    assert db.value(f"select version_num from {schema.VERSION_TABLE}") == schema.head()
    assert [sorted(db.rows(query), key=str) for query in queries] == before, "rows were lost"


@pytest.fixture
def add_revision(tmp_path, monkeypatch):
    def add(body):
        head = schema.head()
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/9000_test_only.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision = '9000'\ndown_revision = '{head}'\ndef upgrade():{body}"
        )
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


@pytest.mark.parametrize("revision", OLDER_REVISIONS)
def test_a_database_of_any_revision_upgrades_whole(db, todays_views, revision):
    check_upgrade_keeps_everything(db, revision)
    assert db.moves() == [("joined", 1, None, "TOR"), ("left", 2, "TOR", None)]
    assert db.rows("select lineup_score, lineup_rank from team_rankings") == [(13, 1), (None, None)]
    words = "select best_word, blanks_needed, bag_score from player_words where player_id = 1"
    assert db.rows(words) == [("BLACK", 0, 14)]
    assert db.value("select teams from my_table") == 2
    db.execute("drop view my_table")
    assert view_texts(db) == todays_views


@pytest.fixture(scope="module")
def todays_views(new_database):
    etl("migrate", *(database := new_database()).flags).ok()
    return view_texts(database)


def test_an_upgrade_warns_once_and_names_the_users_views(db):
    fill(db, "0003")
    db.execute("create view mine as select count(*) from team_rankings")
    if not db.is_sqlite:
        db.execute("create schema reports", "create view reports.too as select from seasons")
    (warning,) = etl("migrate", "--quiet").ok().err.splitlines()
    assert f"from format 0003 to {schema.head()}" in warning and "CHANGELOG.md" in warning
    assert ("it: mine. " if db.is_sqlite else "it: mine, reports.too.") in warning
    assert etl("migrate", "--quiet").ok().err == ""


def test_a_new_database_needs_no_warning(db):
    assert etl("migrate", "--quiet").ok().err == ""


def test_a_users_broken_view_does_not_stop_an_upgrade(sqlite):
    fill(sqlite, "0004")
    sqlite.execute(create := "CREATE VIEW mine as select * from gone")
    etl("migrate").ok()
    assert view_texts(sqlite)["mine"] == create


@pytest.mark.slow
def test_a_revision_may_rebuild_tables(db, add_revision):
    add_revision(REBUILD)
    check_upgrade_keeps_everything(db, "0001")
    assert "extra" in db.columns("base_teams")


@pytest.mark.slow
def test_the_upgrade_check_fails_when_a_rebuild_loses_rows(sqlite, add_revision):
    add_revision(CARELESS_REBUILD)
    with pytest.raises(AssertionError, match="rows were lost"):
        check_upgrade_keeps_everything(sqlite, "0001")


def test_a_migration_that_fails_changes_nothing(db):
    db.execute("create table player_words (mine integer)")
    etl("migrate").refused(1, "already exists", "Rename your own")
    assert db.tables() == ["player_words"]


@pytest.mark.parametrize(("revision", "name"), [("0001", "etl_gaps"), ("0003", "player_seasons")])
def test_a_users_view_is_not_replaced_by_a_new_one_of_its_name(db, revision, name):
    fill(db, revision)
    db.execute(f"create view {name} as select 1 as season")
    etl("migrate").refused(1, name, "already exists")
    assert db.rows(f"select * from {name}") == [(1,)]
    assert db.value(f"select version_num from {schema.VERSION_TABLE}") == revision


@pytest.mark.slow
def test_alembic_rebuilds_the_views_and_the_caches_too(sqlite):
    fill(sqlite, "0001")
    alembic("upgrade", "0003").refused(1, "head")
    alembic("upgrade", "head").ok()
    assert sqlite.column("select lineup_score from team_rankings") == [13, None]


def test_a_replaced_view_keeps_its_grants_and_triggers(db):
    fill(db, "0001")
    if db.is_sqlite:
        db.execute("create trigger mine instead of delete on seasons begin select 1; end")
        kept = "select count(*) from sqlite_master where name = 'mine'"
    else:
        db.execute("grant select on seasons to pg_monitor")
        kept = "select has_table_privilege('pg_monitor', 'seasons', 'select')"
    etl("migrate").ok()
    assert db.value(kept)


def test_a_replaced_view_keeps_its_options(pg):
    fill(pg, "0001")
    pg.execute("alter view team_rankings set (security_invoker = true, security_barrier)")
    etl("migrate").ok()
    options = pg.value("select reloptions from pg_class where relname = 'team_rankings'")
    assert options == ["security_invoker=true", "security_barrier=true"]
