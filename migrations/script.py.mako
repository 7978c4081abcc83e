"""${message}"""

import sqlalchemy as sa
from alembic import op
${imports if imports else ""}
from etl.db.schema import refuse_downgrade

revision = "${up_revision}"
down_revision = "${down_revision}"

downgrade = refuse_downgrade


def upgrade() -> None:
    ${upgrades if upgrades else "pass"}
