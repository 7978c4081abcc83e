"""`demo`: the real jobs, on the bundled sample."""

import json
from datetime import UTC, datetime, time
from functools import partial

from etl import sample
from etl.core.errors import NotFoundError
from etl.core.records import Clock
from etl.core.results import Result
from etl.core.settings import WordsSettings
from etl.db.location import Location
from etl.extract.nhl.snapshots import Manifest, Snapshot
from etl.extract.nhl.transport import Transport
from etl.extract.word_lists import words_request
from etl.jobs.lifecycle import combined_result, run_job
from etl.jobs.replay import load_snapshot
from etl.jobs.rosters import refresh_statistics
from etl.jobs.words import load_words
from etl.load.database import open_writer
from etl.rules.plan import Request

_TIME_OF_RUNS = time(10, tzinfo=UTC)


class _Replies(Transport):
    """One day of the sample, as a source."""

    def __init__(self, replies: dict[str, object]) -> None:
        self._replies = replies

    def address(self, path: str) -> str:
        return f"the sample's {path}"

    def read(self, path: str) -> bytes:
        if path not in self._replies:
            raise NotFoundError(f"{self.address(path)} does not exist.")
        return json.dumps(self._replies[path]).encode()


def load_sample(location: Location, clock: Clock) -> Result:
    """Replay the sample's days, as if cron had run on each. A second demo adds nothing."""
    runs = []
    with open_writer(location, clock, is_sample=True) as writer:
        for day, replies in sample.days():
            snapshot = Snapshot(_Replies(replies), Manifest(Request(is_backfill=True)))
            run = load_snapshot(writer, snapshot, datetime.combine(day, _TIME_OF_RUNS))
            if run:
                runs.append(run)
        refresh_statistics(writer)
        words = words_request(WordsSettings(source=str(sample.WORDS)), force=True)
        step = partial(load_words, request=words)
        runs.append(
            run_job(writer, "words", {"words": step}, clock(), clock, is_first_run=not runs)
        )
    return combined_result(runs)
