"""How the report writes numbers, places and dates."""

from collections.abc import Callable
from datetime import date
from typing import Any

from etl.core.seasons import label
from etl.read.places import Place

_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_IRREGULAR_ORDINALS = (11, 12, 13)


def figure(value: float) -> str:
    """An average to two places, or a whole number with its thousands set apart."""
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}"


def place_number(place: Place) -> str:
    """A rank, with T- before it if it is shared."""
    if not place.rank:
        return ""
    return f"T-{place.rank}" if place.is_tied else str(place.rank)


def place_ordinal(place: Place) -> str:
    """A rank as it is spoken: 3rd, 13th, T-23rd."""
    if not place.rank:
        return ""
    is_irregular = place.rank % 100 in _IRREGULAR_ORDINALS
    ending = "th" if is_irregular else _ORDINAL_ENDINGS.get(place.rank % 10, "th")
    return place_number(place) + ending


def with_sign(change: int) -> str:
    if change == 0:
        return "±0"
    return f"+{change}" if change > 0 else f"−{abs(change)}"


def direction(change: int) -> str:
    """The CSS class that colours a change."""
    if change == 0:
        return "flat"
    return "up" if change > 0 else "down"


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


FILTERS: dict[str, Callable[[Any], str]] = {
    "day": day,
    "direction": direction,
    "figure": figure,
    "place_number": place_number,
    "place_ordinal": place_ordinal,
    "season_label": label,
    "with_sign": with_sign,
}
