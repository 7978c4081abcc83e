"""Keeps the demo's invented sample and real data in separate databases."""

import sqlalchemy as sa

from etl.core.errors import SettingError
from etl.db.models import State
from etl.load.rows import update_where


def refuse_to_mix(connection: sa.Connection, is_sample: bool) -> None:
    holds_sample = connection.scalar(sa.select(State.is_sample))
    if holds_sample is not None and holds_sample != is_sample:
        held = "the demo's invented sample" if holds_sample else "real data"
        raise SettingError(
            f"This database holds {held}, and sample and real data never mix. "
            "Give another --database-url."
        )


def mark_sample_or_real(connection: sa.Connection, is_sample: bool) -> None:
    """The first data that a database gets makes it one for the sample, or for real data."""
    update_where(connection, State, State.is_sample.is_(None), is_sample=is_sample)
