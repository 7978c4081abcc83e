"""Give every computed number and boolean of the views a type."""

from pathlib import Path

from alembic import op

from etl.db.views import install_views

revision = "0004"
down_revision = "0003"

VIEW_FILES = Path(__file__).parents[1] / "views" / revision


def upgrade() -> None:
    install_views(op.get_bind(), VIEW_FILES)


def downgrade() -> None:
    """The casts stay, because they change no column and no value."""
