"""`check`: computes the derived tables afresh, compares them with those stored, and can repair."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import sqlalchemy as sa

from etl.core.errors import EtlError
from etl.core.records import Row
from etl.db import models, schema
from etl.db.location import Location
from etl.db.queries import stored_list
from etl.load import derived
from etl.load.database import open_writer
from etl.load.rows import Differences, count_rows
from etl.read.database import open_reader, require_database

_TITLES = {
    models.NameScore: "name scores",
    models.LegalWord: "word scores",
    models.NameWords: "words in names",
    models.PlayerCareer: "careers",
    models.FranchiseSpell: "spells with franchises",
    models.TeamTotal: "team totals",
    models.ListedTotal: "score history",
    models.RosterStint: "stints",
    models.RosterMove: "moves",
    models.TeamMove: "team moves",
}
_EXAMPLES = 3


def check(location: Location, repair: bool) -> tuple[list[str], str | None]:
    """Compare, and with `repair` mend, every derived table.

    Returns lines about the tables that differ, and any damage that a repair cannot undo.
    """
    if not repair:
        with open_reader(location, any_revision=True) as reader:
            connection = reader.connection
            _require_newest_revision(connection)
            return _describe(derived.differences(connection)), _lost_words(connection)
    require_database(location)
    with open_writer(location) as writer, writer.begin() as connection:
        return _describe(_repaired(connection)), _lost_words(connection)


def _require_newest_revision(connection: sa.Connection) -> None:
    """An older revision can be read only through a copy, whose caches are recomputed."""
    revision = schema.stored_revision(connection)
    if revision != schema.head():
        raise EtlError(
            f"The database has the older format {revision}, so it cannot be checked. Upgrade it "
            "with `migrate`, which recomputes the derived tables."
        )


def _lost_words(connection: sa.Connection) -> str | None:
    word_list, count = stored_list(connection), count_rows(connection, models.LegalWord)
    if word_list is None or count >= word_list.word_count:
        return None
    return (
        f"The word list has only {count:,} of its {word_list.word_count:,} words, so the words in "
        "names were left alone. `run words --force` loads it again."
    )


def _repaired(connection: sa.Connection) -> Iterator[Differences]:
    for found in derived.differences(connection):
        found.write(connection)
        yield found


def _describe(differences: Iterable[Differences]) -> list[str]:
    """For each table that differs, a line with its count of rows, and a few examples."""
    counts: Counter[type[models.Base]] = Counter()
    examples: dict[type[models.Base], list[str]] = defaultdict(list)
    for found in differences:
        if found:
            counts[found.model] += len(found)
            examples[found.model].extend(islice(_examples(found), _EXAMPLES))
    lines = []
    for model, count in counts.items():
        rows = "1 row differs" if count == 1 else f"{count:,} rows differ"
        lines.append(f"{_TITLES[model]} ({model.__table__.name}): {rows}")
        lines += [f"  {example}" for example in examples[model][:_EXAMPLES]]
    return lines


def _examples(found: Differences) -> Iterator[str]:
    keys = found.model.__table__.primary_key.columns.keys()
    if found.model is models.RosterMove:  # Its id would tell the reader nothing.
        keys = ["season", "observed_at", "move", "first_name", "last_name"]

    def identify(row: Row) -> str:
        return " ".join(str(row[key]) for key in keys)

    for old, new in found.changed:
        wrong = [f"{key} is {old[key]}, not {new[key]}" for key in new if old[key] != new[key]]
        yield f"{identify(old)}: {'; '.join(wrong)}"
    for row in found.extra:
        yield f"{identify(row)}: should not be there as it is"
    for row in found.missing:
        yield f"{identify(row)}: is missing"
