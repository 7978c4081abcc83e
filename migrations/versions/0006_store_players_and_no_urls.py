"""Add bios and the caches of careers and history, and mask a word list's URL."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from etl.core.masking import mask_source, url_sha256
from etl.db.schema import refuse_downgrade

revision = "0006"
down_revision = "0005"

downgrade = refuse_downgrade

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    create_caches()
    op.add_column("base_players", sa.Column("birth_date", sa.Date))
    for name in ("birth_date_season", "sweater_number", "sweater_number_season"):
        op.add_column("base_players", sa.Column(name, sa.Integer))
    op.add_column("base_team_moves", sa.Column("moved_at", sa.DateTime(timezone=True)))
    op.add_column("base_word_lists", sa.Column("url_sha256", TEXT))
    mask_word_list_url(op.get_bind())


def create_caches() -> None:
    """They are filled once the views are installed."""
    op.create_table(
        "base_careers",
        required("player_id", sa.BigInteger),
        required("first_name", TEXT),
        required("last_name", TEXT),
        required("full_name", TEXT),
        required("first_season", sa.Integer),
        required("last_season", sa.Integer),
        required("season_count", sa.BigInteger),
        sa.Column("position_code", TEXT),
        sa.PrimaryKeyConstraint("player_id", name="pk_base_careers"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "base_franchise_spells",
        required("player_id", sa.BigInteger),
        required("franchise", TEXT),
        required("first_season", sa.Integer),
        required("last_season", sa.Integer),
        sa.PrimaryKeyConstraint("player_id", "franchise", name="pk_base_franchise_spells"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "base_listed_totals",
        required("season", sa.Integer),
        required("scoring", TEXT),
        required("team", TEXT),
        required("observed_at", sa.DateTime(timezone=True)),
        required("player_count", sa.Integer),
        required("total_score", sa.BigInteger),
        sa.PrimaryKeyConstraint(
            "season", "scoring", "team", "observed_at", name="pk_base_listed_totals"
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "base_stints",
        required("season", sa.Integer),
        required("player_id", sa.BigInteger),
        required("team", TEXT),
        required("first_day", sa.Date),
        sa.Column("last_day", sa.Date),
        required("first_name", TEXT),
        required("last_name", TEXT),
        sa.PrimaryKeyConstraint("season", "player_id", "team", "first_day", name="pk_base_stints"),
        sqlite_with_rowid=False,
    )


def required(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, autoincrement=False)


def mask_word_list_url(connection: sa.Connection) -> None:
    word_lists = sa.table("base_word_lists", sa.column("source"), sa.column("url_sha256"))
    source = connection.scalar(sa.select(word_lists.c.source))
    if not source or "://" not in source:
        return
    masked = {"source": mask_source(source), "url_sha256": url_sha256(source)}
    connection.execute(word_lists.update().values(masked))
