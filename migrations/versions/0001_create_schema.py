"""Create the tables and the four built-in scoring systems."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from etl.db.schema import refuse_downgrade

revision = "0001"
down_revision = None

downgrade = refuse_downgrade

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INT, BIGINT, BOOL, TIME = sa.Integer(), sa.BigInteger(), sa.Boolean(), sa.DateTime(timezone=True)

ENGLISH = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
SYSTEMS = {
    "scrabble": ENGLISH,
    "scrabble-folded": ENGLISH,
    "wordle": {1: "AEILNORST", 2: "BCDFGHKMPUVWY", 3: "JQXZ"},
    "uniform": {1: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
}


def upgrade() -> None:
    create_roster_tables()
    create_history_tables()
    create_score_tables()
    create_word_tables()
    create_run_tables()


def create_roster_tables() -> None:
    state = op.create_table(
        "base_state",
        key("id", INT),
        optional("is_sample", BOOL),
        optional("current_season", INT),
        sa.CheckConstraint("id = 1", "one_row"),
    )
    op.bulk_insert(state, [{"id": 1}])
    op.create_table(
        "base_seasons",
        key("season", INT),
        required("label", TEXT),
        required("standings_date", sa.Date()),
        required("is_followed", BOOL),
    )
    clustered_table(
        "base_teams",
        key("season", INT, sa.ForeignKey("base_seasons.season")),
        key("team", TEXT),
        required("team_name", TEXT),
        optional("division", TEXT),
        optional("conference", TEXT),
        optional("nhl_points", INT),
        optional("roster_basis", TEXT),
        required("is_final", BOOL),
        optional("refreshed_at", TIME),
        sa.CheckConstraint("roster_basis in ('listed', 'played')", "basis"),
        sa.CheckConstraint(
            "not is_final or coalesce(roster_basis, '') = 'played'", "final_is_played"
        ),
    )
    clustered_table(
        "base_players",
        key("player_id", BIGINT),
        optional("birth_country", TEXT),
        optional("country_season", INT),
    )
    clustered_table(
        "base_roster_entries",
        key("season", INT),
        key("team", TEXT),
        key("player_id", BIGINT, of_player()),
        required("first_name", TEXT),
        required("last_name", TEXT),
        optional("position_code", TEXT),
        required("is_primary", BOOL),
        of_team(),
    )
    op.create_index(
        "ix_base_roster_entries_primary",
        "base_roster_entries",
        ["player_id", "season"],
        unique=True,
        sqlite_where=sa.text("is_primary"),
        postgresql_where=sa.text("is_primary"),
    )


def create_history_tables() -> None:
    clustered_table(
        "base_roster_changes",
        key("season", INT),
        key("team", TEXT),
        key("observed_at", TIME),
        key("player_id", BIGINT, of_player()),
        key("delta", INT),
        required("first_name", TEXT),
        required("last_name", TEXT),
        of_team(),
        sa.CheckConstraint("delta in (1, -1)", "delta"),
    )
    op.create_table(
        "base_moves",
        sa.Column("id", INT, primary_key=True),
        required("season", INT),
        required("observed_at", TIME),
        required("move", TEXT),
        required("player_id", BIGINT, of_player()),
        required("first_name", TEXT),
        required("last_name", TEXT),
        optional("from_team", TEXT),
        optional("to_team", TEXT),
        optional("previous_first_name", TEXT),
        optional("previous_last_name", TEXT),
        of_team("from_team", "fk_base_moves_from_team"),
        of_team("to_team", "fk_base_moves_to_team"),
        sa.CheckConstraint("move in ('joined', 'left', 'moved', 'renamed')", "move"),
        sa.CheckConstraint("(move = 'joined') = (from_team is null)", "from_team"),
        sa.CheckConstraint("(move = 'left') = (to_team is null)", "to_team"),
    )
    op.create_index("ix_base_moves_season", "base_moves", ["season", "observed_at"])


def create_score_tables() -> None:
    systems = clustered_table(
        "base_scoring_systems", key("scoring", TEXT), required("is_folded", BOOL)
    )
    letter_values = clustered_table(
        "letter_values",
        key("scoring", TEXT, of_system()),
        key("letter", TEXT),
        required("points", INT),
        sa.CheckConstraint("points >= 0", "points"),
    )
    clustered_table(
        "name_scores", key("scoring", TEXT, of_system()), key("name", TEXT), required("score", INT)
    )
    clustered_table(
        "base_team_totals",
        key("season", INT),
        key("scoring", TEXT, of_system()),
        key("team", TEXT),
        required("player_count", INT),
        required("total_score", BIGINT),
        of_team(),
    )
    op.bulk_insert(
        systems, [{"scoring": name, "is_folded": name != "scrabble"} for name in SYSTEMS]
    )
    op.bulk_insert(
        letter_values,
        [
            {"scoring": name, "letter": letter, "points": points}
            for name, values in SYSTEMS.items()
            for points, letters in values.items()
            for letter in letters
        ],
    )


def create_word_tables() -> None:
    op.create_table(
        "base_word_lists",
        key("id", INT),
        required("source", TEXT),
        required("sha256", TEXT),
        optional("etag", TEXT),
        optional("last_modified", TEXT),
        required("tiles_name", TEXT),
        required("tile_points", TEXT),
        required("rules_version", INT),
        required("word_count", INT),
        required("loaded_at", TIME),
        sa.CheckConstraint("id = 1", "one_row"),
    )
    clustered_table("legal_words", key("word", TEXT), required("score", INT))
    clustered_table(
        "base_name_words",
        key("first_name", TEXT),
        key("last_name", TEXT),
        required("first_is_word", BOOL),
        required("last_is_word", BOOL),
        optional("best_word", TEXT),
        optional("best_word_score", INT),
    )


def create_run_tables() -> None:
    op.create_table(
        "etl_runs",
        sa.Column("id", INT, primary_key=True),
        required("job", TEXT),
        required("status", TEXT),
        required("started_at", TIME),
        optional("finished_at", TIME),
        optional("summary", TEXT),
        sa.CheckConstraint("job in ('rosters', 'words', 'backfill')", "job"),
        sa.CheckConstraint(
            "status in ('running', 'ok', 'partial', 'failed', 'interrupted')", "status"
        ),
    )
    op.create_table(
        "etl_run_problems",
        key("run_id", INT, sa.ForeignKey("etl_runs.id", ondelete="CASCADE")),
        key("subject", TEXT),
        key("message", TEXT),
    )


def clustered_table(name: str, *parts: Any) -> sa.Table:
    return op.create_table(name, *parts, sqlite_with_rowid=False)


def key(name: str, *definition: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, primary_key=True, autoincrement=False)


def required(name: str, *definition: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition, nullable=False)


def optional(name: str, *definition: Any) -> sa.Column[Any]:
    return sa.Column(name, *definition)


def of_player() -> sa.ForeignKey:
    return sa.ForeignKey("base_players.player_id")


def of_system() -> sa.ForeignKey:
    return sa.ForeignKey("base_scoring_systems.scoring", ondelete="CASCADE")


def of_team(column: str = "team", name: str | None = None) -> sa.ForeignKeyConstraint:
    targets = ["base_teams.season", "base_teams.team"]
    return sa.ForeignKeyConstraint(["season", column], targets, name)
