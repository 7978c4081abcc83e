"""Add gaps, retirement, load times, run counts, reading options, line-ups and franchises.

The new caches start empty, and `needs_filling` has the program fill them.
"""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

from etl.db.views import install_views

revision = "0002"
down_revision = "0001"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INT, BIGINT, BOOL, TIME = sa.Integer(), sa.BigInteger(), sa.Boolean(), sa.DateTime(timezone=True)

VIEW_FILES = Path(__file__).parents[1] / "views" / revision
NEW_VIEWS = ["base_franchises", "etl_gaps", "team_moves", "team_rank_history"]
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
    op.execute("update base_state set needs_filling = true")
    create_tables()
    install_views(op.get_bind(), VIEW_FILES, NEW_VIEWS)


def downgrade() -> None:
    first = op.get_context().script.get_revision(down_revision).module  # type: ignore[union-attr]
    for name in [*reversed(first.views()), *NEW_VIEWS]:
        op.execute(f"drop view {name}")
    tables = "etl_run_counts base_gaps base_team_moves base_roster_loads"
    for table in tables.split():
        op.drop_table(table)
    for table, columns in NEW_COLUMNS.items():
        for name in columns:
            op.execute(f"alter table {table} drop column {name}")
    for name, sql in first.views().items():
        op.execute(f"create view {name} as\n{sql}")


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
