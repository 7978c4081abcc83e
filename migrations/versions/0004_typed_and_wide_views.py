"""Give the views' computed columns types, and add two wide views of the players."""

from pathlib import Path

from alembic import op

from etl.db.views import install_views

revision = "0004"
down_revision = "0003"

VIEW_FILES = Path(__file__).parents[1] / "views" / revision
NEW_VIEWS = ["player_seasons", "player_careers"]


def upgrade() -> None:
    install_views(op.get_bind(), VIEW_FILES, NEW_VIEWS)


def downgrade() -> None:
    """The casts stay, because they change no column and no value."""
    for name in NEW_VIEWS:
        op.execute(f"drop view {name}")
