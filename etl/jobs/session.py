"""What a job works with: the writer, and the time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from etl.db.writer import Writer
from etl.load import state
from etl.records import Clock


@dataclass(frozen=True)
class Session:
    writer: Writer
    clock: Clock
    now: datetime  # The one time that all it stores is stamped with.
    is_sample: bool = False
    is_dry_run: bool = False

    @contextmanager
    def saving(self) -> Iterator[sa.Connection]:
        """A transaction that stores data."""
        with self.writer.begin() as connection:
            state.mark_kind_of_data(connection, self.is_sample)
            yield connection
