"""Keep only the shown form of a word list's URL."""

import sqlalchemy as sa
from alembic import op

from etl.core.masking import mask_source, url_sha256
from etl.db.schema import refuse_downgrade

revision = "0006"
down_revision = "0005"

downgrade = refuse_downgrade

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("base_word_lists", sa.Column("url_sha256", TEXT))
    mask_word_list_url(op.get_bind())


def mask_word_list_url(connection: sa.Connection) -> None:
    word_lists = sa.table("base_word_lists", sa.column("source"), sa.column("url_sha256"))
    source = connection.scalar(sa.select(word_lists.c.source))
    if not source or "://" not in source:
        return
    masked = {"source": mask_source(source), "url_sha256": url_sha256(source)}
    connection.execute(word_lists.update().values(masked))
