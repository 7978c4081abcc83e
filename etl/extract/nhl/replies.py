"""Parses the NHL's replies: strict about the fields we need, and lenient about the optional."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from etl.core.records import Bio, Calendar, Entry, Roster, Standing, Standings

NAME_LIMIT = 200

# The standings know two old clubs by another code than the roster endpoint does.
STORED_CODES = {"CSE": "CGS", "CBN": "CLE"}

# Each list of players, with the position that it implies.
_ROSTER_LISTS = {"forwards": None, "defensemen": "D", "goalies": "G"}
_CLUB_STATS_LISTS = {"skaters": None, "goalies": "G"}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MISREAD_UTF_8 = re.compile("[ÂÃÄÅâ]")  # How the UTF-8 of Latin letters and of quotes begins.
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,9})(\.0*)?")
_PLAYER_IDS = range(1, 2**63)  # What a database's big integer can hold.
_FIRST_YEAR_OF_FOUR_DIGITS = 1000

Value = TypeVar("Value")


class MalformedError(ValueError):
    """Says what is wrong with a reply. The caller knows where it came from."""


class EmptyError(MalformedError):
    """The source's way of saying that it has nothing there."""


def parse_json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        if not body.strip():
            raise EmptyError("the reply is empty") from None
        if body.lstrip().startswith(b"<"):
            raise MalformedError("the reply is a web page (HTML), not JSON") from None
        raise MalformedError(f"the reply is cut short or malformed JSON ({error})") from None


def parse_standings(reply: Any) -> Standings:
    rows = [] if reply == {} else _required(reply, "standings", list)
    if not rows:
        raise EmptyError("the standings are empty")
    seasons = {_season(row, "seasonId") for row in rows}
    if len(seasons) > 1:
        raise MalformedError("the standings mix several seasons")
    dates = Counter(sorted(_date(row, "date") for row in rows))  # The earliest wins a tie.
    teams = {standing.team: standing for standing in map(_standing, rows)}
    commonest_date, _ = dates.most_common(1)[0]
    requested_on = _optional_date(reply, "standingsDateTimeUtc")
    return Standings(seasons.pop(), commonest_date, dict(sorted(teams.items())), requested_on)


def parse_calendar(reply: Any) -> Calendar:
    seasons = _required(reply, "seasons", list)
    if not seasons:
        raise MalformedError("the list of seasons is empty")
    ends = {
        _season(season, "id"): _date(season, "standingsEnd")
        for season in seasons
        if _field(season, "standingsEnd")  # A season may be listed before it has any standings.
    }
    return Calendar(_optional_date(reply, "currentDate"), ends)


def parse_roster(reply: Any) -> Roster:
    """No real team is without forwards, defensemen or goalies, so such a reply counts as empty."""
    roster = _players(reply, _ROSTER_LISTS, "id")
    if empty := [name for name in _ROSTER_LISTS if not reply[name]]:
        raise EmptyError(f"the roster is empty of {' and '.join(empty)}")
    return roster


def parse_bios(reply: Any) -> Mapping[int, Bio]:
    return _players(reply, _ROSTER_LISTS, "id").bios


def parse_club_stats(reply: Any) -> Roster:
    roster = _players(reply, _CLUB_STATS_LISTS, "playerId")
    games = _sum(reply["skaters"], "gamesPlayed")
    starts = _sum(reply["goalies"], "gamesStarted")
    if games is None or starts is None:
        return roster
    if starts:
        return replace(roster, games_per_start=games / starts)
    # Goalies with no starts say nothing about the games, but a team with no goalie is incomplete.
    return roster if reply["goalies"] else replace(roster, games_per_start=0)


@lru_cache(maxsize=16384)
def clean(text: str) -> str:
    """Trimmed, in NFC, and repaired if it is UTF-8 that was read as Latin-1 or Windows-1252."""
    if _UNSTORABLE.search(text):
        raise MalformedError(f"{text[:40]!a} holds a character that cannot be stored")
    if _MISREAD_UTF_8.search(text):
        for misread_as in ("latin-1", "windows-1252"):
            with suppress(UnicodeError):
                text = text.encode(misread_as).decode("utf-8")
                break
    text = unicodedata.normalize("NFC", text.strip())
    if len(text) > NAME_LIMIT:
        raise MalformedError(f"{text[:20]!r}… is longer than {NAME_LIMIT} characters")
    return text


def _standing(row: Any) -> Standing:
    code = _name(row, "teamAbbrev")
    if not re.fullmatch("[A-Z0-9]{2,5}", code):  # It becomes part of a URL or a path.
        raise MalformedError(f"{code!r} is not a team's code")
    return Standing(
        team=STORED_CODES.get(code, code),
        team_name=_name(row, "teamName"),
        division=_optional_text(row.get("divisionName")),
        conference=_optional_text(row.get("conferenceName")),
        nhl_points=_optional_number(row.get("points")),
    )


def _players(reply: Any, lists: dict[str, str | None], id_key: str) -> Roster:
    """The players in a reply's lists. A record with no id or no name is skipped, and described."""
    if reply == {}:
        raise EmptyError("the roster is empty")
    entries: dict[int, Entry] = {}
    bios: dict[int, Bio] = {}
    skipped = []
    for list_name, implied_position in lists.items():
        for number, record in enumerate(_required(reply, list_name, list), 1):
            try:
                player_id, entry = _player(record, id_key, implied_position)
            except MalformedError as error:
                who = _identify(record, id_key)
                skipped.append(f"record {number} of {list_name}{who}: {error}")
                continue
            entries.setdefault(player_id, entry)  # A player can be listed twice.
            bios.setdefault(player_id, _bio(record))
    if not entries:
        why = f"has no usable record; {skipped[0]}" if skipped else "is empty"
        raise EmptyError(f"the roster {why}")
    return Roster(entries, bios, tuple(skipped))


def _player(record: Any, id_key: str, implied_position: str | None) -> tuple[int, Entry]:
    player_id = _required(record, id_key, int)
    if player_id not in _PLAYER_IDS:
        raise MalformedError(f"{id_key} is out of range")
    entry = Entry(
        first_name=_name(record, "firstName"),
        last_name=_name(record, "lastName"),
        position_code=_optional_text(record.get("positionCode")) or implied_position,
    )
    return player_id, entry


def _bio(record: Any) -> Bio:
    return Bio(
        birth_country=_optional_text(record.get("birthCountry")),
        birth_date=_optional_date(record, "birthDate"),
        sweater_number=_optional_number(record.get("sweaterNumber")),
    )


def _identify(record: Any, id_key: str) -> str:
    """The name and id of a record that cannot be used, as far as it has them."""
    known = []
    for key in ("firstName", "lastName"):
        with suppress(MalformedError):
            known.append(_name(record, key))
    with suppress(MalformedError):
        known.append(f"id {_required(record, id_key, int)}")
    return f" ({' '.join(known)})" if known else ""


def _sum(records: list[Any], key: str) -> int | None:
    """The sum of a figure, or None unless every record gives it."""
    total = 0
    for record in records:
        figure = _optional_number(record.get(key)) if type(record) is dict else 0
        if figure is None:
            return None
        total += figure
    return total


def _field(record: Any, key: str) -> Any:
    if type(record) is not dict:
        raise MalformedError(f"wrong type: expected an object with {key}")
    return record.get(key)


def _required(record: Any, key: str, kind: type[Value]) -> Value:
    value = _field(record, key)
    if type(value) is kind:  # For isinstance, true would be a number.
        return value
    if value is None:
        raise MalformedError(f"{key} is missing")
    raise MalformedError(f"{key} has the wrong type ({type(value).__name__}, not {kind.__name__})")


def _name(record: Any, key: str) -> str:
    text = _required(record, key, dict).get("default")
    name = clean(text) if type(text) is str else ""
    if not name:
        raise MalformedError(f"{key} is missing")
    return name


def _optional_text(value: Any) -> str | None:
    """Text, plain or in the API's form for translations. Whatever else it is, it is left out."""
    if type(value) is dict:
        value = value.get("default")
    if type(value) is not str:
        return None
    try:
        return clean(value) or None
    except MalformedError:
        return None


def _optional_number(value: Any) -> int | None:
    """A whole number, however it is written. Whatever else it is, it is left out."""
    whole = _WHOLE_NUMBER.fullmatch(str(value))
    return int(whole[1]) if whole else None


def _optional_date(record: Any, key: str) -> date | None:
    try:
        return _date(record, key)
    except MalformedError:
        return None


def _season(record: Any, key: str) -> int:
    season = _required(record, key, int)
    first_year, second_year = divmod(season, 10000)
    if first_year < _FIRST_YEAR_OF_FOUR_DIGITS or second_year != first_year + 1:
        raise MalformedError(f"{key} {season} is not a season")
    return season


def _date(record: Any, key: str) -> date:
    text = _required(record, key, str)
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        raise MalformedError(f"{key} {text[:40]!r} is not a date") from None
