"""`check`: computes the derived tables afresh, compares them with those stored, and can repair."""

from collections.abc import Iterable, Iterator

import sqlalchemy as sa

from etl.core.records import Row
from etl.db import models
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
    models.TeamTotal: "team totals",
    models.RosterMove: "moves",
    models.TeamMove: "team moves",
}
_EXAMPLES = 3


def check(location: Location, repair: bool) -> tuple[list[str], str | None]:
    """Returns lines about the tables that differ, and any damage that a repair cannot undo."""
    if not repair:
        with open_reader(location) as reader:
            connection = reader.connection
            return _describe(derived.differences(connection)), _lost_words(connection)
    require_database(location)
    with open_writer(location) as writer, writer.begin() as connection:
        return _describe(_repaired(connection)), _lost_words(connection)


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
    counts: dict[type[models.Base], int] = {}
    examples: dict[type[models.Base], list[str]] = {}
    for found in filter(None, differences):
        counts[found.model] = counts.get(found.model, 0) + len(found)
        examples[found.model] = [*examples.get(found.model, []), *_examples(found)][:_EXAMPLES]
    lines = []
    for model, count in counts.items():
        rows = "1 row differs" if count == 1 else f"{count:,} rows differ"
        lines.append(f"{_TITLES[model]} ({model.__table__.name}): {rows}")
        lines += [f"  {example}" for example in examples[model]]
    return lines


def _examples(found: Differences) -> Iterator[str]:
    keys = found.model.__table__.primary_key.columns.keys()
    if found.model is models.RosterMove:
        keys = ["season", "observed_at", "move", "first_name", "last_name"]

    def name(row: Row) -> str:
        return " ".join(str(row[key]) for key in keys)

    for old, new in found.changed[:_EXAMPLES]:
        wrong = (f"{key} is {old[key]}, not {new[key]}" for key in new if old[key] != new[key])
        yield f"{name(old)}: {'; '.join(wrong)}"
    yield from (f"{name(row)}: should not be there as it is" for row in found.extra[:_EXAMPLES])
    yield from (f"{name(row)}: is missing" for row in found.missing[:_EXAMPLES])
