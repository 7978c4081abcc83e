"""`demo`: the real jobs, on the bundled sample."""

import json
from dataclasses import replace
from datetime import UTC, datetime, time
from functools import partial

from etl import sample
from etl.database import write_database
from etl.db.location import Location
from etl.errors import NotFoundError
from etl.extract.nhl.snapshots import Manifest, Snapshot
from etl.extract.nhl.transport import Transport
from etl.extract.words.request import words_request
from etl.jobs.recording import conclude, record_run
from etl.jobs.replay import Dated, replay_snapshots
from etl.jobs.session import Session
from etl.jobs.words import starting_words
from etl.records import Clock
from etl.results import Result
from etl.settings import DEFAULT_TIMEOUT, Settings


class _Replies(Transport):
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
    snapshots: list[Dated] = [
        (
            datetime.combine(day, time(10), UTC),
            partial(Snapshot, _Replies(replies), Manifest("backfill")),
        )
        for day, replies in sample.days()
    ]
    settings = Settings(words_source=str(sample.WORDS))
    with write_database(location, clock, is_sample=True) as writer:
        rosters = replay_snapshots(writer, snapshots, is_sample=True)
        session = Session(writer, clock, clock(), is_sample=True)
        with starting_words(session, words_request(settings, True), DEFAULT_TIMEOUT) as load_words:
            words = conclude([record_run(session, "words", load_words)])
    worst = max(rosters, words, key=lambda result: result.exit_code)
    return replace(worst, runs=rosters.runs + words.runs)
