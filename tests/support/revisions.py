"""Databases as earlier revisions have them."""

import sqlalchemy as sa

from etl.db import schema
from etl.db.models import all_models
from etl.db.writer import lock_database
from etl.load.copy import copy_tables
from tests.support.program import ROOT


def create(db, revision):
    with lock_database(db.location) as writer, writer.migrating() as connection:
        schema.upgrade(connection, revision)


def fill(db, revision):
    """With a row in every table."""
    create(db, revision)
    rows = (ROOT / f"tests/db/revisions/{revision}.sql").read_text("utf-8")
    db.execute(*filter(str.strip, rows.split(";")))


def as_released(source, target):
    """Give `target` what version 1.0 would have kept of the runs that filled `source`."""
    create(target, "0001")
    with source.snapshot() as rows, target.engine.begin() as copy:
        copy_tables(rows, copy)
    assert len(sa.inspect(target.engine).get_table_names()) < len(all_models())
    return target
