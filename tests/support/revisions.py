"""Databases in earlier formats."""

import sqlalchemy as sa

from etl.db import postgres, schema, views
from etl.db.writer import lock_database
from tests.support.program import ROOT

REVISIONS = sorted(file.name[:4] for file in schema.MIGRATIONS.glob("versions/[0-9]*.py"))
OLDER_REVISIONS = REVISIONS[:-1]


def create(db, revision):
    """With stand-ins for that format's views. test_releases.py upgrades the real ones."""
    with lock_database(db.location) as writer, writer.migrating() as connection:
        schema.upgrade(connection, revision)
        # Postgres lets a view have no columns, and any view can replace such a one.
        select = "select 1 as stand_in" if db.is_sqlite else "select"
        for name in views.views_at(revision):
            connection.exec_driver_sql(f"create view {name} as {select}")


def fill(db, revision):
    """With a row in every table, from the newest file of rows that is no newer than the format."""
    create(db, revision)
    file = max(file for file in ROOT.glob("tests/db/revisions/*.sql") if file.stem <= revision)
    db.execute(*filter(str.strip, file.read_text("utf-8").split(";")))


def at_revision(revision, source, target):
    """Give `target` what that format would have kept of the runs that filled `source`."""
    create(target, revision)
    with source.snapshot() as rows, target.engine.begin() as copy:
        if not target.is_sqlite:
            copy.exec_driver_sql("set timezone = 'UTC'")  # SQLite's times have no zone.
        (old := sa.MetaData()).reflect(copy)
        (new := sa.MetaData()).reflect(rows)
        tables = [table for table in old.sorted_tables if table.name != schema.VERSION_TABLE]
        for table in reversed(tables):
            copy.execute(table.delete())
        for table in tables:
            # A column that the old format lacks is left out.
            if found := [row._asdict() for row in rows.execute(new.tables[table.name].select())]:
                copy.execute(table.insert(), found)
            if not target.is_sqlite and table.name in ("etl_runs", "base_moves"):
                postgres.restart_sequence(copy, table.c.id)
    return target


def view_texts(db):
    if db.is_sqlite:
        return dict(db.rows("select name, sql from sqlite_master where type = 'view'"))
    return dict(db.rows("select viewname, definition from pg_views where schemaname = 'public'"))
