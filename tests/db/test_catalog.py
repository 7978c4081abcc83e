"""The catalog's comments and types, as Postgres has them."""

import pytest
import sqlalchemy as sa

from etl.db import catalog
from tests.support import revisions
from tests.support.database import PUBLIC
from tests.support.program import etl

pytestmark = [pytest.mark.starts_empty, pytest.mark.over_http]


def test_everything_public_has_a_comment_with_its_grain_first(pg):
    revisions.create(pg, "0001")
    etl("migrate").ok()
    inspector = sa.inspect(pg.engine)
    for name in PUBLIC:
        assert inspector.get_table_comment(name)["text"].startswith("One row per ")
        assert all(column["comment"] for column in inspector.get_columns(name)), name


def test_the_catalog_has_the_types_that_postgres_gives(pg):
    etl("migrate").ok()
    for name in PUBLIC:
        stored = {c["name"]: c["type"].python_type for c in sa.inspect(pg.engine).get_columns(name)}
        columns = catalog.typed_columns(catalog.PUBLIC[name].columns)
        declared = {c.name: getattr(c.type, "impl", c.type) for c in columns}
        assert list(stored.items()) == [(n, kind.python_type) for n, kind in declared.items()]
