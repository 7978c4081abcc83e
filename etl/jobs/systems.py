"""Adding and removing scoring systems."""

import re
from collections.abc import Iterable

from etl.core.errors import SettingError
from etl.db.location import Location
from etl.db.queries import stored_systems
from etl.extract.user_files import read_letter_values
from etl.load import scores
from etl.load.database import open_writer
from etl.scoring.tile_sets import SYSTEMS, TILE_SETS
from etl.scoring.tiles import Tiles


def add_system(location: Location, name: str, file: str | None) -> list[str]:
    """Store a built-in tile set or a file's values, and score every name. Returns what was done."""
    _refuse_built_in(name)
    if not re.fullmatch(r"\w[\w.-]{0,39}", name):
        raise SettingError(
            f"{name!r} cannot name a system. Use up to 40 letters, digits, - . and _."
        )
    if file is None and name.lower() not in TILE_SETS:
        raise SettingError(
            f"{name!r} is not a built-in tile set. Give a file of letter values after the name, "
            f"or choose from {', '.join(TILE_SETS)}."
        )
    _, points = read_letter_values(file or name)
    tiles = Tiles(points)
    values = f"Values: {tiles.describe()}"
    with open_writer(location) as writer, writer.begin() as connection:
        stored = stored_systems(connection)
        name = _as_stored(name if file else name.lower(), stored)
        if name in stored and stored[name].points == tiles.points:
            return [f"{name} already has these values.", values]
        count = scores.save_system(connection, name, tiles)
    verb = "Changed" if name in stored else "Added"
    return [f"{verb} {name}: {len(tiles.points)} letters, {count:,} names scored.", values]


def remove_system(location: Location, name: str) -> str:
    _refuse_built_in(name)
    if not location.may_exist():
        raise SettingError(f"There is no database at {location}, so there is no system to remove.")
    with open_writer(location) as writer, writer.begin() as connection:
        stored = stored_systems(connection)
        name = _as_stored(name, stored)
        if name not in stored:
            raise SettingError(f"Unknown system {name!r}. Choose from {', '.join(sorted(stored))}.")
        scores.remove_system(connection, name)
    return f"Removed {name}."


def _refuse_built_in(name: str) -> None:
    if name.lower() in SYSTEMS:
        raise SettingError(
            f"{name} is built in, and cannot be changed or removed. Use another name."
        )


def _as_stored(name: str, stored: Iterable[str]) -> str:
    """The stored system's own spelling of a name, which may be typed in any case."""
    return next((other for other in stored if other.lower() == name.lower()), name)
