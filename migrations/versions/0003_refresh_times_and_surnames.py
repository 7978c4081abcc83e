"""Append columns to the views, and keep a withdrawn season out of the plain ones."""

from pathlib import Path

from alembic import op

from etl.db.views import install_views, view_names

revision = "0003"
down_revision = "0002"

VIEW_FILES = Path(__file__).parents[1] / "views"


def upgrade() -> None:
    install_views(op.get_bind(), VIEW_FILES / revision)


def downgrade() -> None:
    """Columns cannot be taken off a view, so each is dropped and made as it was."""
    first = op.get_context().script.get_revision("0001").module  # type: ignore[union-attr]
    names = view_names(VIEW_FILES / revision)
    for name in reversed(names):
        op.execute(f"drop view {name}")
    install_views(op.get_bind(), VIEW_FILES / down_revision)
    for name in set(names) - set(view_names(VIEW_FILES / down_revision)):
        op.execute(f"create view {name} as\n{first.views()[name]}")
