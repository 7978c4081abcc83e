"""Keeps a row for every player, with the birth country that the newest season gives."""

from collections.abc import Iterable, Mapping

import sqlalchemy as sa

from etl.db.models import Person
from etl.load.rows import insert_rows, update_rows
from etl.records import Row


class People:
    """Remembers the stored players from one season to the next."""

    def __init__(self) -> None:
        self._countries: dict[int, tuple[str | None, int | None]] = {}  # With its season.

    def save(
        self,
        connection: sa.Connection,
        season: int,
        ids: Iterable[int],
        countries: Mapping[int, str],
    ) -> int:
        """Returns how many birth countries were corrected."""
        # A country is kept even for a player on no roster yet: his club stats will not have it.
        seen = {*ids, *countries}
        query = sa.select(Person.player_id, Person.birth_country, Person.country_season)
        if unknown := seen - self._countries.keys():
            for id, country, as_of in connection.execute(
                query.where(Person.player_id.in_(unknown))
            ):
                self._countries[id] = country, as_of

        new, changed, corrected = list[Row](), list[Row](), 0
        for id in sorted(seen):
            stored = self._countries.get(id)
            country, as_of = given = (countries[id], season) if id in countries else (None, None)
            if stored and (not country or stored == given or (stored[1] or 0) > season):
                continue
            row = {"player_id": id, "birth_country": country, "country_season": as_of}
            (changed if stored else new).append(row)
            corrected += bool(stored and stored[0] not in (None, country))
            self._countries[id] = given
        insert_rows(connection, Person, new)
        update_rows(connection, Person, changed)
        return corrected
