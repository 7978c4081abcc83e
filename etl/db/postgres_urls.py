"""Postgres URLs. psycopg parses them, so they mean what they mean to psql."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

import sqlalchemy as sa

from etl.core.errors import SettingError

# A password may hold / and ?, and a user or a query may hold @. So the login is the shortest start
# of the URL, if any, that leaves a well-formed address.
_PARTS = re.compile(
    r"""(?: (?P<login> [^:/]*? (:[^@]*)? ) @ )??
        (?P<address> (\[[^]@]*] | [^[@:/?] | :\d*(?![^,/?]))*  (/[^@?]*)? )  # hosts:ports/name
        (?: \? (?P<query> [^@=]* (=.*)? ) )?""",
    re.VERBOSE,
)


def postgres_url(after_scheme: str) -> sa.URL:
    """Raises ValueError for a URL that is not valid, with no part of it in the message."""
    address, pairs = _escaped_parts(after_scheme)
    try:
        from psycopg import ProgrammingError, conninfo  # It is an extra.
    except ImportError as error:
        raise SettingError(
            "The Postgres driver (psycopg) is missing. Install this package with its postgres "
            "extra, or run: pip install 'psycopg[binary]'"
        ) from error
    try:
        query = urlencode(pairs, quote_via=quote)
        given: dict[str, Any] = conninfo.conninfo_to_dict(f"postgresql://{address}?{query}")
    except ProgrammingError as error:
        name = re.search(r'query parameter: "(\w+)"$', str(error).strip())
        if name and "%40" not in query:  # Before an @, the name may be part of a password.
            raise SettingError(f"The database URL has an unknown parameter, {name[1]}.") from None
        raise ValueError from None

    user, password, database = (given.pop(key, None) for key in ("user", "password", "dbname"))
    url = sa.URL.create("postgresql+psycopg", user, password, database=database)
    if len(hosts := [value for key, value in pairs if key == "host"]) > 1:
        given["host"] = hosts  # SQLAlchemy's way to give several.
    elif re.fullmatch(r"[\w.-]+", given.get("host", "")):
        url = url.set(host=given.pop("host"), port=int(given.pop("port", 0)) or None)
    elif given.get("port", "").isdecimal():  # SQLAlchemy wants a port for each host.
        given["port"] = ",".join(given["port"] for _ in given.get("host", "").split(","))
    return url.set(query=given)


def _escaped_parts(text: str) -> tuple[str, list[tuple[str, str]]]:
    """SQLAlchemy's URLs work too, and those may leave unescaped what psql would refuse."""
    parts = _PARTS.fullmatch(text)
    if not parts and text.count("@") > 1:
        raise SettingError("The database URL has an @ in its password. Write it as %40.")
    if not parts:
        raise ValueError
    found, pairs = parts.groupdict(""), []
    login = ":".join(quote(unquote(part), safe="") for part in found["login"].split(":", 1))
    for pair in found["query"].split("&"):
        # A + stands for a space only in `options`. We set prepare_threshold ourselves.
        pairs += parse_qsl(pair if pair.startswith("options=") else pair.replace("+", "%2B"))
    address = found["address"].replace(" ", "%20")
    return f"{login}@{address}", [pair for pair in pairs if pair[0] != "prepare_threshold"]
