import re
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa

from etl.db import schema
from etl.db.models import Base
from etl.db.writer import lock_database
from etl.load.scores import stored_systems
from etl.scoring.tile_sets import SYSTEMS
from tests.support.database import PUBLIC
from tests.support.program import ROOT, etl, etl_process

REVISIONS = sorted(file.name[:4] for file in schema.MIGRATIONS.glob("versions/[0-9]*.py"))

USERS_OWN = [
    "create table my_picks (player_id bigint references base_players on delete cascade, note text)",
    "insert into my_picks values (1, 'mine')",
    "create view my_table as select team, total_score from team_rankings",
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
            [re.sub("0x[0-9a-f]+", "", str(index)) for index in inspector.get_indexes(table)],
            connection.dialect.name == "sqlite" and "WITHOUT ROWID" in definition(table),
        ]
        for table in inspector.get_table_names()
        if table != schema.VERSION_TABLE
    }


def test_the_migrations_equal_the_models(db, new_database):
    etl("migrate").ok()
    with new_database().engine.begin() as from_models, db.engine.connect() as migrated:
        Base.metadata.create_all(from_models)
        assert describe(migrated) == describe(from_models) != {}
        stored = {
            name: (tiles.points, tiles.folds) for name, tiles in stored_systems(migrated).items()
        }
    assert stored == {name: (tiles.points, tiles.folds) for name, tiles in SYSTEMS.items()}


def test_alembic_works_from_the_checkout_and_leaves_users_tables_alone(db):
    db.execute("create table alembic_version (version_num text)", "create table mine (n integer)")
    alembic("upgrade", "head").ok()
    assert "No new upgrade operations" in alembic("check").ok().out
    assert db.rows("select * from team_rankings") == []
    alembic("downgrade", "base").ok()
    assert db.tables() == ["alembic_version", schema.VERSION_TABLE, "mine"]
    assert sa.inspect(db.engine).get_view_names() == []


def test_alembic_and_migrate_respect_the_lock(db):
    with lock_database(db.location):
        alembic("upgrade", "head").refused(75, "Another writer")
        etl_process("migrate").refused(75, "Another writer")


def check_upgrade_keeps_everything(db, revision):
    with lock_database(db.location) as writer:
        schema.upgrade(writer.connection, revision)
    rows = (Path(__file__).with_name("revisions") / f"{revision}.sql").read_text("utf-8")
    db.execute(*filter(str.strip, rows.split(";")), *USERS_OWN)
    assert all(db.value(f"select count(*) from {table}") for table in db.tables())
    stored = {*db.tables(), *sa.inspect(db.engine).get_view_names()}
    # By their columns of that time, since a later revision may add more.
    queries = [
        f"select {', '.join(db.columns(name))} from {name}"
        for name in [*PUBLIC, "my_picks", "my_table"]
        if name in stored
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


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_database_of_any_revision_upgrades_whole(db, revision):
    check_upgrade_keeps_everything(db, revision)
    assert "Al Bäck" in etl("rankings", "players").ok().out


def test_a_revision_may_rebuild_tables(db, add_revision):
    add_revision(REBUILD)
    check_upgrade_keeps_everything(db, "0001")
    assert "extra" in db.columns("base_teams")


def test_the_upgrade_check_fails_when_a_rebuild_loses_rows(db, add_revision):
    add_revision(CARELESS_REBUILD)
    with pytest.raises(AssertionError, match="rows were lost"):
        check_upgrade_keeps_everything(db, "0001")


def test_a_migration_that_fails_changes_nothing(db):
    db.execute("create table player_words (mine integer)")
    etl("migrate").refused(1, "already exists", "Rename your own")
    assert db.tables() == ["player_words"]


def test_readers_leave_an_older_schema_alone(db, add_revision):
    etl("migrate").ok()
    add_revision(REBUILD)
    for command in (
        ["rankings"],
        ["player", "x"],
        ["moves"],
        ["report"],
        ["status"],
        ["rack", "x"],
    ):
        etl(*command).refused(1, "older schema", "migrate")
    assert "extra" not in db.columns("base_teams")
