"""`demo`: the real jobs, on the bundled sample."""

from datetime import UTC, datetime, time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from etl import sample
from etl.db.location import Location
from etl.extract.nhl import open_nhl
from etl.jobs.job import Job, open_database
from etl.jobs.rosters import backfill_rosters
from etl.jobs.words import WordSettings, WordsRefresh
from etl.load.state import stored_seasons
from etl.load.words import stored_list


def load_sample(location: Location) -> list[Job]:
    """Replay the sample's days, as if cron had run on each. A second demo adds nothing."""
    jobs = []
    with open_database(location, is_sample=True) as writer, TemporaryDirectory() as folder:
        with writer.begin() as connection:
            days_stored = [season.standings_date for season in stored_seasons(connection).values()]
            words = stored_list(connection)
        nhl = open_nhl(folder, rate_limit=0)
        for day in sample.replay(Path(folder)):
            if all(day >= stored for stored in days_stored):
                clock = partial(datetime.combine, day, time(10), UTC)
                job = Job("backfill", writer, is_sample=True, clock=clock)
                jobs.append(job.run(partial(backfill_rosters, nhl=nhl)))
                if job.lost_database:
                    return jobs
        load_words = WordsRefresh(WordSettings(str(sample.WORDS), None), words, force=True)
        return [*jobs, Job("words", writer, is_sample=True).run(load_words)]
