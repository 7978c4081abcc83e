"""This format changed only the views."""

from etl.db.schema import refuse_downgrade

revision = "0004"
down_revision = "0003"

downgrade = refuse_downgrade


def upgrade() -> None:
    pass
