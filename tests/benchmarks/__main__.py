"""`make bench`: measures each figure in docs/performance.md, and fails if a limit is missed."""

import argparse
import itertools
import os
import random
import resource
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from etl.scrabble import Lexicon
from tests.benchmarks import inputs, joins
from tests.benchmarks.findings import Finding, report, timed, under
from tests.benchmarks.inputs import NHL, WORDS
from tests.benchmarks.measure import etl, interleaved, milliseconds, process
from tests.support.database import HISTORY, RANKINGS, Database
from tests.support.postgres import Postgres, find_programs
from tests.support.program import ROOT, SHARED, etl_process
from tests.support.server import Server

BASELINES = Path(__file__).with_name("baselines.py")
WHOLE_HISTORY = ("player_seasons", "player_careers", "season_player_rankings", "franchise_players")
ENGINES = ("SQLite", "Postgres")


class Bench:
    def __init__(self, postgres, dlt_python):
        self._postgres, self._dlt_python = postgres, dlt_python
        self._numbers = itertools.count()

    def database(self, engine="SQLite"):
        if engine == "Postgres":
            return Database(self._postgres.create_database())
        (folder := Path(str(next(self._numbers))).absolute()).mkdir()
        return Database(folder / "bench.db")

    def job(self, *command, database=None, nhl=NHL, words=WORDS):
        sources = ["--nhl-source", nhl, "--words-source", words, "--rate-limit", "0"]
        return etl(*command, "--database-url", (database or self.database()).url, *sources)

    def loaded(self, engine="SQLite", **sources):
        self.job("backfill", database=(database := self.database(engine)), **sources)
        return database

    def baseline(self, python, name, engine="SQLite"):
        database = self.database(engine)
        cost = process(python, BASELINES, name, NHL, WORDS, database.url)
        assert database.value("select count(*) from rosters") == 26_719
        assert database.value("select count(*) from words") == 270_652
        return cost

    def loads(self):
        full = self.loaded()
        cost = interleaved(
            7,
            dlt=lambda: self.baseline(self._dlt_python, "dlt"),
            floor=lambda: self.baseline(sys.executable, "floor"),
            sqlite=lambda: self.job("backfill"),
            dlt_postgres=lambda: self.baseline(self._dlt_python, "dlt", "Postgres"),
            postgres=lambda: self.job("backfill", database=self.database("Postgres")),
            idle=lambda: self.job("run", database=full),
        )

        def versus(work, name, other, limit):
            ratio = cost[name].seconds / cost[other].seconds
            return under(work, ratio, limit, "×", f" ({cost[name].seconds:.2f} s)")

        for name, work in (
            ("dlt", "Baseline: dlt into SQLite"),
            ("dlt_postgres", "Baseline: dlt into Postgres"),
            ("floor", "Baseline: `json` and `sqlite3`, the floor"),
        ):
            yield Finding(work, f"{cost[name].seconds:.2f} s, {cost[name].mebibytes:.0f} MiB")
        yield versus("Backfill into SQLite, against dlt", "sqlite", "dlt", 0.4)
        yield under("Backfill into SQLite, peak memory", cost["sqlite"].mebibytes, 120, " MiB")
        yield versus("Backfill into Postgres, against dlt", "postgres", "dlt_postgres", 0.6)
        yield versus("A `run` with no change, against the floor", "idle", "floor", 0.75)

    def latency(self):
        with Server() as server:
            server.folder, server.words = NHL, WORDS.read_bytes()
            sources = {
                "database": self.database(),
                "nhl": server.url,
                "words": f"{server.url}/words.txt",
            }

            def run(latency):
                server.latency = latency
                return self.job("run", **sources)

            run(0)
            cost = interleaved(7, near=lambda: run(0), far=lambda: run(0.1))
        added = cost["far"].seconds - cost["near"].seconds
        yield timed("What 100 ms of latency adds to a `run`", added, " s")

    def scaling(self):
        seasons = inputs.ten_times_the_seasons(Path("seasons").absolute())
        words = inputs.ten_times_the_words(Path("words.txt").absolute())
        cost = interleaved(
            3,
            one=lambda: self.job("backfill"),
            seasons=lambda: self.job("backfill", nhl=seasons),
            words=lambda: self.job("backfill", words=words),
        )
        for name in ("seasons", "words"):
            ratio = cost[name].seconds / cost["one"].seconds
            yield under(
                f"Ten times the {name}, time", ratio, 12, "×", f" ({cost[name].seconds:.1f} s)"
            )
        growth = cost["seasons"].mebibytes / cost["one"].mebibytes
        yield under(
            "Ten times the seasons, memory",
            growth,
            1.2,
            "×",
            f" ({cost['seasons'].mebibytes:.0f} MiB)",
        )
        for count, source in ((25, NHL), (250, seasons)):
            yield from self._views(count, [self.loaded(engine, nhl=source) for engine in ENGINES])

    def _views(self, count, databases):
        per_player = [
            view for view in RANKINGS if view.startswith(("player", "country", "position"))
        ]
        one_season = "season_{}_by_scoring where season = 20222023 and scoring = 'wordle'"
        for work, views in (
            ("team, division, conference or playoff view", set(RANKINGS) - set(per_player)),
            ("player, country or position view", per_player),
            ("`season_` view, for one season and system", map(one_season.format, RANKINGS)),
        ):
            yield queries(f"{count} seasons: the slowest {work}", databases, list(views))
        if count == 25:
            for view in WHOLE_HISTORY:
                yield queries(f"{count} seasons: `{view}`", databases, [view])

    def joins(self):
        for engine in ENGINES:
            database = self.database(engine)
            etl("replay", SHARED / "nhl-daily", *database.flags)
            self.job("backfill", database=database)
            yield joins.of_players(engine, database)
        days = inputs.a_season_of_days(Path("two-years").absolute(), days=730)
        etl("replay", days, *(two_years := self.database()).flags)
        etl("copy", *two_years.flags, "--to", (copy := self.database("Postgres")).url)
        for engine, database in zip(ENGINES, (two_years, copy), strict=True):
            yield joins.of_rank_history(engine, database)

    def history(self):
        days = inputs.a_season_of_days(Path("days").absolute())
        databases = [self.database(engine) for engine in ENGINES]
        for database in databases:
            etl("replay", days, *database.flags)
            self.job("backfill", "--seasons", "..2024", database=database)
        yield queries("After 250 daily runs: `team_rankings`", databases, ["team_rankings"])
        for view in HISTORY:
            where = f"{view} where season = 20252026"
            yield queries(f"After 250 daily runs: a season's `{view}`", databases, [where])
        cost = etl("report", "-o", "season.html", *databases[0].flags)
        yield timed("After 250 daily runs: `report`", cost.seconds, " s")
        size = Path("season.html").stat().st_size / 1e6
        yield under("After 250 daily runs: the report's size", size, 1.5, " MB")

    def replay(self):
        days = sorted((SHARED / "nhl-daily").glob("*.zip"))
        cost = interleaved(
            3,
            few=lambda: etl("replay", *days[:8], *self.database().flags),
            SQLite=lambda: etl("replay", *days, *self.database().flags),
            Postgres=lambda: etl("replay", *days, *self.database("Postgres").flags),
        )
        for engine in ENGINES:
            each = 1000 * cost[engine].seconds / len(days)
            yield timed(f"`replay` into {engine}, for each of 65 days", each, " ms")
        growth = cost["SQLite"].mebibytes / cost["few"].mebibytes
        yield under("Its memory on 65 days, against 8", growth, 1.1, "×")

    def commands(self):
        database = ["--database-url", self.loaded().url]
        cost = interleaved(
            9,
            **{"--help": lambda: etl("--help")},
            score=lambda: etl("score", "Connor", "McDavid"),
            rankings=lambda: etl("rankings", *database),
            report=lambda: etl("report", "-o", "report.html", *database),
            rack=lambda: etl("rack", "JTQHDE?", *database),
        )
        for name in ("--help", "score", "rankings", "report"):
            yield timed(f"`{name}`", cost[name].seconds, " s")
        ratio = cost["rack"].seconds / cost["rankings"].seconds
        yield under("`rack`, against `rankings`", ratio, 2, "×", f" ({cost['rack'].seconds:.2f} s)")
        yield under("The report's size", Path("report.html").stat().st_size / 1e6, 1, " MB")

    def limits(self):
        def cap_memory():
            resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

        for what, command in inputs.past_the_limits().items():
            started = time.perf_counter()
            result = etl_process(*command, *self.database().flags, preexec_fn=cap_memory)
            assert "Unexpected" not in result.err and "memory" not in result.err, result.err
            yield timed(f"Under a cap of 2 GB, {what}", time.perf_counter() - started, " s")

    def words(self):
        words, rng = WORDS.read_text().split(), random.Random(1)
        lexicon = Lexicon(words)
        bag = list("".join(rng.sample(words, 100)))
        for size, blanks in ((7, (0, 1, 2)), (15, (2,))):
            racks = [
                "".join(rng.sample(bag, size - n)) + "?" * n for n in blanks for _ in range(20)
            ]
            times = [
                milliseconds(lambda rack=rack: lexicon.legal_tile_words(rack)) for rack in racks
            ]
            work = f"The slowest of {len(racks)} racks of {size} tiles, with blanks"
            yield timed(work, max(times), " ms")

        database = self.loaded()
        megabyte = " ".join(rng.choices(words + ["the", "of", "It's", "a,"] * 50_000, k=200_000))[
            :1_000_000
        ]

        def read(megabytes):
            (file := Path(f"{megabytes}.txt")).write_text(megabyte * megabytes)
            with file.open() as text:
                setting = f"ETL_DATABASE_URL={database.url}"
                return process(
                    "/usr/bin/env", setting, sys.executable, "-m", "etl.scrabble", stdin=text
                )

        cost = interleaved(3, short=lambda: read(1), long=lambda: read(101))
        speed = 100 / (cost["long"].seconds - cost["short"].seconds)
        yield timed("`python -m etl.scrabble`, once loaded", speed, " MB/s")
        growth = cost["long"].mebibytes / cost["short"].mebibytes
        yield under("Its memory on 101 MB of text, against 1 MB", growth, 1.05, "×")


def queries(work, databases, views):
    """The slowest of the views on each engine, fetched whole on an open connection."""
    slowest = []
    for database in databases:
        with database.engine.connect() as connection:

            def fetch(view, connection=connection):
                assert connection.exec_driver_sql(f"select * from {view}").all()

            slowest.append(max(milliseconds(lambda view=view: fetch(view)) for view in views))
    measured = ", ".join(
        f"{ms:.1f} ms {engine}" for ms, engine in zip(slowest, ENGINES, strict=True)
    )
    return Finding(work, measured)


def main():
    groups = [
        "loads",
        "latency",
        "scaling",
        "joins",
        "history",
        "replay",
        "commands",
        "words",
        "limits",
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dlt-python", required=True, type=os.path.abspath)
    parser.add_argument("only", nargs="*", help=f"any of {', '.join(groups)}")
    options = parser.parse_args()
    if not NHL.is_dir() or not (programs := find_programs()):
        sys.exit(
            f"The benchmarks need Postgres and the recorded data: see {ROOT}/docs/CONTRIBUTING.md"
        )
    with (
        Postgres(programs, durable=True) as postgres,
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
    ):
        bench = Bench(postgres, options.dlt_python)
        chosen = options.only or groups
        report(finding for group in chosen for finding in getattr(bench, group)())


if __name__ == "__main__":
    main()
