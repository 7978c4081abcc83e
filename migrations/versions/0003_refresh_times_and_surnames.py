"""This format changed only the views."""

from etl.db.schema import refuse_downgrade

revision = "0003"
down_revision = "0002"

downgrade = refuse_downgrade


def upgrade() -> None:
    pass
