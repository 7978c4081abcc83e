"""Postgres URLs. psycopg parses them, so they mean what they mean to psql."""

import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

import sqlalchemy as sa

from etl.core.errors import SettingError

# A password may hold / and ?, and a user or a query may hold @. So the login is the shortest start
# of the URL, if any, that leaves a well-formed address.
_PARTS = re.compile(
    r"""
    (?: (?P<login> [^:/]*? (:[^@]*)? ) @ )??  # user:password@
    (?P<address>
        ( \[ [^]@]* ]                         # An IPv6 address,
        | [^[@:/?]                            # a character of a host or a comma between hosts,
        | : \d* (?![^,/?])                    # or a port, which ends its host.
        )*
        (/[^@?]*)?                            # The database's name.
    )
    (?: \? (?P<query> [^@=]* (=.*)? ) )?      # An @ may come only after the first =.
    """,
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
    _refuse_service_with_pghost(given)

    user, password, database = (given.pop(key, None) for key in ("user", "password", "dbname"))
    url = sa.URL.create("postgresql+psycopg", user, password, database=database)
    hosts = [value for key, value in pairs if key == "host"]
    if len(hosts) > 1:
        given["host"] = hosts  # SQLAlchemy's way to give several.
    elif re.fullmatch(r"[\w.-]+", given.get("host", "")):
        port = int(given.pop("port", 0))
        url = url.set(host=given.pop("host"), port=port or None)
    elif given.get("port", "").isdecimal():  # SQLAlchemy wants a port for each host.
        given["port"] = ",".join(given["port"] for _ in given.get("host", "").split(","))
    return url.set(query=given)


def _refuse_service_with_pghost(given: dict[str, Any]) -> None:
    """psql prefers a service's host to PGHOST, but psycopg looks PGHOST up and connects there."""
    if given.get("service"):
        service = f"service={given['service']}"
    elif os.environ.get("PGSERVICE"):
        service = f"PGSERVICE={os.environ['PGSERVICE']}"
    else:
        return
    url_names_host = given.get("host") or given.get("hostaddr")
    if not url_names_host and _overrides_a_service(os.environ.get("PGHOST", "")):
        raise SettingError(
            f"Both {service} and PGHOST are set, so the job could reach another server than psql "
            "does. Unset PGHOST, or name the host in the database URL."
        )


def _overrides_a_service(pghost: str) -> bool:
    """Whether psycopg acts on this PGHOST itself. It leaves a single socket's folder to libpq."""
    is_one_socket = pghost.startswith("/") and "," not in pghost
    return bool(pghost) and not is_one_socket


def _escaped_parts(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The URL's login and address, escaped for psql, and its parameters.

    SQLAlchemy's URLs work too, and those may leave unescaped what psql would refuse.
    """
    parts = _PARTS.fullmatch(text)
    if not parts and text.count("@") > 1:
        raise SettingError("The database URL has an @ in its password. Write it as %40.")
    if not parts:
        raise ValueError
    found = parts.groupdict(default="")
    user_and_password = found["login"].split(":", 1)
    login = ":".join(quote(unquote(part), safe="") for part in user_and_password)
    address = found["address"].replace(" ", "%20")
    return f"{login}@{address}", _parameters(found["query"])


def _parameters(query: str) -> list[tuple[str, str]]:
    pairs = []
    for pair in query.split("&"):
        if not pair.startswith("options="):  # A + stands for a space only there.
            pair = pair.replace("+", "%2B")
        pairs += parse_qsl(pair)
    # We set prepare_threshold ourselves.
    return [(key, value) for key, value in pairs if key != "prepare_threshold"]
