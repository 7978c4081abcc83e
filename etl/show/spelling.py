"""Names as tiles, for the terminal and the report alike."""

from collections.abc import Iterable

from etl.scoring.tiles import Tiles


def spelled(text: str, tiles: Tiles) -> str:
    """Each tile with its points: A1 L1 E1 X8."""
    return " ".join(f"{tile}{tiles.total(tile)}" for tile in tiles.spell(text))


def letters_without_tiles(names: Iterable[str], tiles: Tiles) -> list[str]:
    """The letters in the names that score nothing, because the system has no tile for them."""
    letters = {letter for name in names for letter in tiles.spell(name)}
    return sorted(letters - tiles.points.keys())
