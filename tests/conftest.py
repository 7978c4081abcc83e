import gc
import itertools
import os
import shutil
import signal
from contextlib import chdir
from functools import partial
from pathlib import Path

import hypothesis
import pytest

from etl import api
from etl.db.schema import VERSION_TABLE, head
from etl.extract.http import throttle
from etl.extract.nhl.source import open_nhl
from etl.jobs import runner
from tests.support import postgres, server
from tests.support.accounts import NOT_ROOT
from tests.support.database import Database
from tests.support.league import player
from tests.support.once import build_once
from tests.support.program import NO_HISTORY, SHARED, etl
from tests.support.source import InMemory

NO_DATA = "No recorded data. Set ETL_TEST_DATA to its folder (see docs/CONTRIBUTING.md)."

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


# A shell's background job ignores Ctrl-C, and the processes that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)  # Before `-m` reads the marks.
def pytest_collection_modifyitems(items):
    gc.freeze()  # As for the program itself, the collector's default rate is wasted.
    gc.set_threshold(50_000)
    for item in items:
        if {"browser", "firefox", "pooler_port"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skip is a failure, unless the test needs the recorded data, root or git's history."""
    report = yield
    has_no_data = os.environ.get("ETL_TEST_DATA") == "none" and NO_DATA in str(report.longrepr)
    is_excused = has_no_data or any(why in str(report.longrepr) for why in (NOT_ROOT, NO_HISTORY))
    if report.skipped and os.environ.get("ETL_TEST_NO_SKIPS") and not is_excused:
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def offline():
    """No setting leaks in, and both sources are a closed loopback port until a test says more."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("ETL_") and not name.startswith("ETL_TEST_"):
                patch.delenv(name)
        dead_end = f"http://127.0.0.1:{server.closed_port()}"
        patch.setenv("ETL_NHL_SOURCE", dead_end)
        patch.setenv("ETL_WORDS_SOURCE", dead_end)
        patch.setenv("ETL_RATE_LIMIT", "0")
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Or every process compiles it all.
        quick = partial(throttle.RetryPolicy, backoff=0.005, longest_pause=0.04)
        patch.setattr(throttle, "RetryPolicy", quick)
        yield


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def impatient(monkeypatch):
    """Short deadlines, for the tests of hangs."""
    policy = throttle.RetryPolicy(connect_timeout=0.15, read_timeout=0.6, deadline=0.7, attempts=2)
    monkeypatch.setattr(throttle, "RetryPolicy", lambda **_: policy)


@pytest.fixture
def soon_gives_up(monkeypatch):
    """A short limit on waiting, for the tests of a 429 that never ends."""
    monkeypatch.setattr(throttle, "RetryPolicy", partial(throttle.RetryPolicy, give_up_after=0.3))


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip(NO_DATA)
    return SHARED


@pytest.fixture(scope="session")
def postgres_server():
    if not (programs := postgres.find_programs()):
        pytest.skip("No Postgres. Install it (apt install postgresql), or put initdb on PATH.")
    with postgres.Postgres(programs) as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def engine_name(request):
    return request.param


@pytest.fixture(scope="session")
def new_database(engine_name, request, tmp_path_factory):
    """Makes empty databases, on each engine in turn."""
    if engine_name == "postgres":
        running = request.getfixturevalue("postgres_server")
        return lambda: Database(running.create_database())
    folder, numbers = tmp_path_factory.mktemp("databases"), itertools.count()
    return lambda: Database(folder / f"{next(numbers)}.db")


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    """A file with today's schema and no data. To copy it is far quicker than to migrate."""
    file = tmp_path_factory.mktemp("template") / "template.db"
    etl("migrate", "--database-url", file).ok()
    return file


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    """The name of a database with today's schema and no data."""
    database = Database(postgres_server.create_database())
    etl("migrate", *database.flags).ok()
    return database.location.url.database


def sqlite_for_test(file, request, monkeypatch):
    if not request.node.get_closest_marker("starts_empty"):
        shutil.copyfile(request.getfixturevalue("sqlite_template"), file)
    yield from in_use(Database(file), request, monkeypatch)


def postgres_for_test(running, request, monkeypatch):
    if request.node.get_closest_marker("starts_empty"):
        database = Database(running.create_database())
    else:
        database = Database(running.copy_database(request.getfixturevalue("postgres_template")))
    yield from in_use(database, request, monkeypatch)
    running.drop_database(database.location.url.database)  # Before its files reach the disk.


def in_use(database, request, monkeypatch):
    """Whatever a test does to its database, `check` must pass afterwards."""
    monkeypatch.setenv("ETL_DATABASE_URL", database.url)
    yield database
    monkeypatch.undo()
    is_there = not database.is_sqlite or database.location.path.exists()
    if is_there and VERSION_TABLE in database.tables():
        is_current = database.column(f"select * from {VERSION_TABLE}") == [head()]
        if is_current and not request.node.get_closest_marker("writes_rows_itself"):
            result = etl("check", "--database-url", database.url)
            assert result.exit_code == 0, result.out + result.err


@pytest.fixture
def db(engine_name, tmp_path_factory, request, monkeypatch):
    """A database on each engine in turn. It has the schema, unless the test `starts_empty`."""
    if engine_name == "postgres":
        running = request.getfixturevalue("postgres_server")
        yield from postgres_for_test(running, request, monkeypatch)
    else:
        yield from sqlite_for_test(tmp_path_factory.mktemp("db") / "test.db", request, monkeypatch)


@pytest.fixture
def sqlite(tmp_path, request, monkeypatch):
    """For behaviour in which the engine plays no part."""
    yield from sqlite_for_test(tmp_path / "test.db", request, monkeypatch)


@pytest.fixture
def pg(postgres_server, request, monkeypatch):
    yield from postgres_for_test(postgres_server, request, monkeypatch)


@pytest.fixture
def nhl(request, monkeypatch, tmp_path_factory):
    """The sources. They need no socket, unless the test is marked `over_http`."""
    if request.node.get_closest_marker("over_http"):
        with server.Server() as running:
            monkeypatch.setenv("ETL_NHL_SOURCE", running.url)
            monkeypatch.setenv("ETL_WORDS_SOURCE", running.url + server.WORDS)
            yield running
        return

    source = InMemory(tmp_path_factory.mktemp("words") / "words.txt")

    def open_source(settings):
        return open_nhl(settings) if isinstance(settings.source, Path) else source

    monkeypatch.setattr(runner, "open_nhl", open_source)
    monkeypatch.setenv("ETL_WORDS_SOURCE", str(source.words_file))
    yield source


@pytest.fixture
def league(nhl):
    return nhl.league


@pytest.fixture
def three_snapshots(league):
    """A zip and two folders in `days`, named in each of the ways that give a time."""
    for number, name in enumerate(["2026-04-11", "2026-04-12T09:30 copy", "2026-04-13T100000Z"]):
        league.sign("TOR", player(number + 1, "New Man"))
        league.write(Path("days") / name)
    shutil.make_archive("days/2026-04-11", "zip", "days", "2026-04-11")
    shutil.rmtree("days/2026-04-11")
    Path("days/README.txt").touch()


def load_demo(database, folder):
    with chdir(folder):
        etl("demo", "--database-url", database.url).ok()
    return database


@pytest.fixture(scope="session")
def sqlite_demo(tmp_path_factory):
    def build(folder):
        load_demo(Database(folder / "demo.db"), folder)

    return Database(build_once(tmp_path_factory, "sqlite-demo", build) / "demo.db")


@pytest.fixture(scope="session")
def postgres_demo(postgres_server, tmp_path_factory):
    return load_demo(Database(postgres_server.create_database()), tmp_path_factory.mktemp("demo"))


@pytest.fixture
def demo(request, monkeypatch):
    """The sample, on SQLite unless the test is marked `on_both_engines`. Tests only read it."""
    database = request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_demo")
    monkeypatch.setenv("ETL_DATABASE_URL", database.url)
    return database


@pytest.fixture(scope="session")
def recorded_league(shared, tmp_path_factory):
    """October, and then a backfill of May. Tests share it through `real`, so they only read."""

    def build(folder):
        words = shared / "words/letterpress-en.txt"
        flags = ["--database-url", folder / "test.db", "--words-source", words]
        etl("run", "rosters", "--nhl-source", shared / "nhl-2025-10", *flags).ok()
        etl("backfill", "--nhl-source", shared / "nhl-2026-05", *flags).ok()

    return Database(build_once(tmp_path_factory, "recorded-league", build) / "test.db")


@pytest.fixture
def real(recorded_league, monkeypatch):
    monkeypatch.setenv("ETL_DATABASE_URL", recorded_league.url)
    return recorded_league


@pytest.fixture
def recorded_days(shared, tmp_path_factory, monkeypatch):
    def build(folder):
        api.replay(shared / "nhl-daily", database_url=folder / "days.db").raise_for_status()

    database = Database(build_once(tmp_path_factory, "recorded-days", build) / "days.db")
    monkeypatch.setenv("ETL_DATABASE_URL", database.url)
    return database
