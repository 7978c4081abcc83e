"""Give the views' computed columns types, add two wide views, and mend users' views."""

from pathlib import Path

from alembic import op

from etl.db.users_views import mend_users_views
from etl.db.views import install_views

revision = "0004"
down_revision = "0003"

VIEW_FILES = Path(__file__).parents[1] / "views" / revision
NEW_VIEWS = ["player_seasons", "player_careers"]

# The columns that earlier revisions added to public views.
LINEUP = ["lineup_score", "lineup_rank"]
ADDED_BY_0002 = {
    "team_rankings": [*LINEUP, "franchise"],
    "season_team_rankings": [*LINEUP, "franchise"],
    "division_rankings": LINEUP,
    "season_division_rankings": LINEUP,
    "conference_rankings": LINEUP,
    "season_conference_rankings": LINEUP,
    "player_words": ["is_anagram", "blanks_needed", "bag_score"],
}
ADDED_BY_0003 = {
    "team_rankings": ["refreshed_at"],
    "season_team_rankings": ["refreshed_at"],
    "all_time_rankings": ["first_score", "last_score"],
}
ADDED_BY_BOTH = {
    view: ADDED_BY_0002.get(view, []) + ADDED_BY_0003.get(view, [])
    for view in ADDED_BY_0002 | ADDED_BY_0003
}


def upgrade() -> None:
    connection = op.get_bind()
    install_views(connection, VIEW_FILES, NEW_VIEWS)
    if connection.dialect.name == "sqlite":
        # A view that was written for 0002 may use its columns, so they are hidden only if need be.
        mend_users_views(connection, [ADDED_BY_0003, ADDED_BY_BOTH])


def downgrade() -> None:
    """The casts and the mended views stay, because they work as well at 0003."""
    for name in NEW_VIEWS:
        op.execute(f"drop view {name}")
