"""Parses the NHL's replies: strict about the fields we use, blind to the rest."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from etl.records import Calendar, Entry, Roster, Standings, Team

NAME_LIMIT = 200

# The standings know two old clubs by another code than the roster endpoint does.
STORED_CODES = {"CSE": "CGS", "CBN": "CLE"}

_ROSTER_LISTS = {"forwards": None, "defensemen": "D", "goalies": "G"}
_CLUB_STATS_LISTS = {"skaters": None, "goalies": "G"}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Value = TypeVar("Value")


class MalformedError(ValueError):
    """Says what is wrong with a reply. The caller knows where it came from."""


def parse_json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        if not body.strip():
            raise MalformedError("the reply is empty") from None
        if body.lstrip().startswith(b"<"):
            raise MalformedError("the reply is a web page (HTML), not JSON") from None
        raise MalformedError(f"the reply is cut short or malformed JSON ({error})") from None


def parse_standings(reply: Any) -> Standings:
    rows = _required(reply, "standings", list)
    if not rows:
        raise MalformedError("the standings are empty")
    seasons = {_season(row, "seasonId") for row in rows}
    if len(seasons) > 1:
        raise MalformedError("the standings mix several seasons")
    teams = {team.code: team for team in map(_team, rows)}
    day = max(_date(row, "date") for row in rows)
    return Standings(seasons.pop(), day, tuple(teams[code] for code in sorted(teams)))


def parse_calendar(reply: Any) -> Calendar:
    seasons = _required(reply, "seasons", list)
    if not seasons:
        raise MalformedError("the list of seasons is empty")
    return Calendar(
        today=_date(reply, "currentDate") if reply.get("currentDate") else None,
        standings_ends={
            _season(season, "id"): _date(season, "standingsEnd")
            for season in seasons
            # A season may be listed before it has any standings.
            if _optional(season, "standingsEnd", str)
        },
    )


def parse_roster(reply: Any) -> Roster:
    return _players(reply, _ROSTER_LISTS, "id")


def parse_listed_roster(reply: Any) -> Roster:
    """No real team is without forwards, defensemen or goalies, so such a reply is a fault."""
    roster = parse_roster(reply)
    if empty := [name for name in _ROSTER_LISTS if not reply[name]]:
        raise MalformedError(f"the roster is empty of {' and '.join(empty)}")
    return roster


def parse_club_stats(reply: Any) -> Roster:
    return _players(reply, _CLUB_STATS_LISTS, "playerId")


@lru_cache(maxsize=8192)
def clean(text: str) -> str:
    """Trimmed, in NFC, and repaired if it is UTF-8 that was read as Latin-1 or Windows-1252."""
    if _UNSTORABLE.search(text):
        raise MalformedError(f"{text[:40]!a} holds a character that cannot be stored")
    if re.search("[ÂÃÄÅâ]", text):  # How the UTF-8 of Latin letters and of quotes begins.
        for misread_as in ("latin-1", "windows-1252"):
            with suppress(UnicodeError):
                text = text.encode(misread_as).decode("utf-8")
                break
    text = unicodedata.normalize("NFC", text.strip())
    if len(text) > NAME_LIMIT:
        raise MalformedError(f"{text[:20]!r}… is longer than {NAME_LIMIT} characters")
    return text


def _team(row: Any) -> Team:
    code = _name(row, "teamAbbrev")
    if not re.fullmatch("[A-Z0-9]{2,5}", code):  # It becomes part of a URL or a path.
        raise MalformedError(f"{code!r} is not a team's code")
    points = _optional(row, "points", int)
    if points is not None and abs(points) >= 2**31:
        raise MalformedError(f"{code} has impossible points")
    return Team(
        code=STORED_CODES.get(code, code),
        name=_name(row, "teamName"),
        division=_text(row, "divisionName"),
        conference=_text(row, "conferenceName"),
        nhl_points=points,
    )


def _players(reply: Any, lists: dict[str, str | None], id_key: str) -> Roster:
    entries: dict[int, Entry] = {}
    countries: dict[int, str] = {}
    skipped = []
    for list_name, implied_position in lists.items():
        for number, record in enumerate(_required(reply, list_name, list), 1):
            try:
                player_id = _required(record, id_key, int)
                if not 0 < player_id < 2**63:
                    raise MalformedError(f"{id_key} is out of range")
                first, last = _name(record, "firstName"), _name(record, "lastName")
            except MalformedError as error:
                skipped.append(f"record {number} of {list_name}{_known(record, id_key)}: {error}")
                continue
            if player_id not in entries:
                position = _text(record, "positionCode") or implied_position
                entries[player_id] = Entry(first, last, position)
            if country := _text(record, "birthCountry"):
                countries[player_id] = country
    return Roster(entries, countries, tuple(skipped))


def _known(record: Any, id_key: str) -> str:
    """Whatever identifies a record that cannot be used."""
    known = []
    for key in ("firstName", "lastName"):
        with suppress(MalformedError):
            known.append(_name(record, key))
    with suppress(MalformedError):
        known.append(f"id {_required(record, id_key, int)}")
    return f" ({' '.join(known)})" if known else ""


def _optional(record: Any, key: str, kind: type[Value]) -> Value | None:
    if type(record) is not dict:
        raise MalformedError(f"wrong type: expected an object with {key}")
    value = record.get(key)
    if value is None or type(value) is kind:  # Not isinstance, for which true is a number.
        return value
    raise MalformedError(f"{key} has the wrong type ({type(value).__name__}, not {kind.__name__})")


def _required(record: Any, key: str, kind: type[Value]) -> Value:
    if (value := _optional(record, key, kind)) is None:
        raise MalformedError(f"{key} is missing")
    return value


def _text(record: Any, key: str) -> str | None:
    """Missing, null and empty are all None."""
    return clean(_optional(record, key, str) or "") or None


def _name(record: Any, key: str) -> str:
    if name := _text(_required(record, key, dict), "default"):
        return name
    raise MalformedError(f"{key} is missing")


def _season(record: Any, key: str) -> int:
    season = _required(record, key, int)
    first_year, second_year = divmod(season, 10000)
    if not 1000 <= first_year == second_year - 1:
        raise MalformedError(f"{key} {season} is not a season")
    return season


def _date(record: Any, key: str) -> date:
    text = _required(record, key, str)
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        raise MalformedError(f"{key} {text[:40]!r} is not a date") from None
