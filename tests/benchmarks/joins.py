"""The obvious joins: between the views of players, and of the rank history to itself."""

from itertools import permutations

from etl.db.catalog import PUBLIC
from tests.benchmarks.findings import under
from tests.benchmarks.measure import milliseconds

KEYS = ("season", "franchise", "team", "player_id")
LIMIT = 10  # Times the time of reading one view whole. The aim is 5.
A_WEEK_BEFORE = {"SQLite": "date(later.as_of, '-7 days')", "Postgres": "later.as_of - 7"}


def between_views_of_players():
    """Every two plain views that have `player_id`, joined both ways on the keys that they share."""
    columns = {name: relation.columns.split() for name, relation in PUBLIC.items()}
    views = [name for name in columns if "player_id" in columns[name] and "_by_scoring" not in name]
    for left, right in permutations(views, 2):
        keys = ", ".join(key for key in KEYS if key in columns[left] and key in columns[right])
        yield f"{left} left join {right} using ({keys})"
        if left < right:  # An inner join has no order.
            yield f"{left} join {right} using ({keys})"


def rank_history_a_week_apart(engine):
    return (
        "team_rank_history as later join team_rank_history as earlier"
        f" on earlier.team = later.team and earlier.as_of = {A_WEEK_BEFORE[engine]}"
    )


def of_players(engine, database):
    """The slowest join. One pass finds the slowest few, which are then timed with care."""
    with database.engine.connect() as connection:
        whole = fetch_time(connection, "player_seasons", rounds=5)
        first_pass = {join: fetch_time(connection, join, 1) for join in between_views_of_players()}
        slowest_few = sorted(first_pass, key=first_pass.get)[-5:]
        time, join = max((fetch_time(connection, join, 3), join) for join in slowest_few)
    work = f"The slowest of {len(first_pass)} joins on {engine}, against `player_seasons`"
    return under(work, time / whole, LIMIT, "×", f" ({time:.0f} ms: `{join}`)")


def of_rank_history(engine, database):
    with database.engine.connect() as connection:
        whole = fetch_time(connection, "team_rank_history", rounds=3)
        time = fetch_time(connection, rank_history_a_week_apart(engine), rounds=3)
    work = f"Two years of `team_rank_history` joined to itself on {engine}, against reading it"
    return under(work, time / whole, LIMIT, "×", f" ({time:.0f} ms)")


def fetch_time(connection, source, rounds):
    return milliseconds(lambda: connection.exec_driver_sql(f"select * from {source}").all(), rounds)
