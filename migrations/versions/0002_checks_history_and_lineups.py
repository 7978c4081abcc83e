"""Add gaps, retirement, load times, run counts, reading options and line-ups."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from etl.db.schema import refuse_downgrade

revision = "0002"
down_revision = "0001"

downgrade = refuse_downgrade

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INT, BIGINT, BOOL, TIME = sa.Integer(), sa.BigInteger(), sa.Boolean(), sa.DateTime(timezone=True)

NEW_COLUMNS: dict[str, dict[str, Any]] = {
    "base_state": {"needs_filling": BOOL},
    "base_teams": {"missing_since": TIME, "retired_at": TIME},
    "base_team_totals": {"lineup_score": BIGINT},
    "base_word_lists": {"words_encoding": TEXT, "words_column": TEXT, "words_pattern": TEXT},
    "base_name_words": {"is_anagram": BOOL, "blanks_needed": INT, "bag_score": INT},
}


def upgrade() -> None:
    for table, columns in NEW_COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
    create_tables()


def create_tables() -> None:
    clustered_table(
        "base_roster_loads",
        key("season", INT),
        key("loaded_at", TIME),
        key("team", TEXT),
        of_team(),
    )
    clustered_table(
        "base_team_moves",
        key("season", INT),
        key("player_id", BIGINT, sa.ForeignKey("base_players.player_id")),
        key("step", INT),
        required("observed_at", TIME),
        required("team", TEXT),
        required("move", TEXT),
        sa.Column("other_team", TEXT),
        sa.Column("lost_first_name", TEXT),
        sa.Column("lost_last_name", TEXT),
        sa.Column("gained_first_name", TEXT),
        sa.Column("gained_last_name", TEXT),
        of_team(),
    )
    clustered_table(
        "base_gaps",
        key("season", INT),
        key("team", TEXT),
        required("kind", TEXT),
        required("message", TEXT),
        required("answer", TEXT),
        required("first_seen_at", TIME),
        required("is_known", BOOL),
        sa.CheckConstraint("kind in ('missing', 'incomplete', 'held')", "kind"),
    )
    clustered_table(
        "etl_run_counts",
        key("run_id", INT, sa.ForeignKey("etl_runs.id", ondelete="CASCADE")),
        key("name", TEXT),
        required("count", INT),
    )


def clustered_table(name: str, *parts: Any) -> sa.Table:
    return op.create_table(name, *parts, sqlite_with_rowid=False)


def key(name: str, *definition: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, primary_key=True, autoincrement=False)


def required(name: str, *definition: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, nullable=False)


def of_team() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["season", "team"], ["base_teams.season", "base_teams.team"])
