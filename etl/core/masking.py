"""Makes text safe to show: no secrets, and nothing that a terminal would obey."""

import hashlib
import re
from collections.abc import Callable
from urllib.parse import urlsplit

MASK = "***"

_HARMLESS_KEYS = {"dl", "download", "format", "host", "port", "raw", "ref", "service", "sslmode"}
_URL = re.compile(
    r"""
    [a-zA-Z] [\w+.-]{0,30} ://  # The scheme.
    \S* [^\s:,.)'"]             # The rest, less the punctuation of the sentence around it.
    """,
    re.VERBOSE,
)
# Libraries quote a request by its path alone, and a space in a path hides the URL's start.
_BARE_QUERY = re.compile(
    r"""
    (?<= \w\? )      # It follows the end of a path and a question mark,
    (?= \S*= )       # has a parameter with a value,
    \S* [^\s:,.)'"]  # and ends as a URL does.
    """,
    re.VERBOSE,
)
_NOT_A_PORT = re.compile(
    r"""
    : (?! [0-9]+ (,|$) )  # A colon with no port number after it,
    [^:\]]* $             # which is the last, and is not inside an IPv6 address.
    """,
    re.VERBOSE,
)
_FILE_NAME = re.compile(r"[^;]+\.[A-Za-z0-9]{1,5}")  # One with a suffix.
_CONTROLS = re.compile(
    r"""
      [\x00-\x1f\x7f-\x9f]          # Control characters.
    | [\u2028\u2029]                # The separators of lines and paragraphs.
    | [\u202a-\u202e\u2066-\u2069]  # Changes of the direction of writing.
    | [\ud800-\udfff]               # Surrogates, which cannot be encoded.
    """,
    re.VERBOSE,
)


def mask_url(url: str) -> str:
    """The URL with its credentials and query values hidden, and without its fragment.

    >>> mask_url("https://me:secret@host/my words.txt?dl=1;key=a@b#c")
    'https://me:***@host/my words.txt?dl=1;key=***'
    """
    scheme, _, rest = url.partition("://")
    try:
        parts = urlsplit(url)
    except ValueError:
        return f"{scheme}://{MASK}"
    credentials, at_sign, hosts = parts.netloc.rpartition("@")
    after_hosts = parts.path + parts.query + parts.fragment
    if "@" in after_hosts and _NOT_A_PORT.search(hosts):
        # What stands where a port should is the start of a password with a / ? or # in it.
        after_password = rest.rpartition("@")[2]
        return mask_url(f"{scheme}://{MASK}@{after_password}")
    login = f"{_mask_credentials(credentials)}@" if at_sign else ""
    query = f"?{_mask_query(parts.query)}" if parts.query else ""
    return f"{scheme}://{login}{hosts}{parts.path}{query}"


def mask_source(source: str) -> str:
    """A word list's source as it may be shown. A shared link has its secret in its path.

    >>> mask_source("https://me:pw@host/s/secret/words.txt?dl=1")
    'https://host/***/words.txt'
    >>> mask_source("https://host/raw/secret")
    'https://host/***'
    """
    if "://" not in source:
        return source
    scheme, _, rest = mask_url(source).partition("://")
    authority, *path = rest.partition("?")[0].split("/")
    _login, _, host = authority.rpartition("@")
    file_name = [path.pop()] if path and _FILE_NAME.fullmatch(path[-1]) else []
    folders = [MASK] if any(path) else []
    return "/".join([f"{scheme}://{host}", *folders, *file_name])


def url_sha256(url: str) -> str:
    """What identifies a URL that is not stored. A new password or token does not change it."""
    return hashlib.sha256(mask_url(url).encode(errors="replace")).hexdigest()


def mask(text: str, mask_one: Callable[[str], str] = mask_url) -> str:
    """Mask whatever looks like a URL, in text that others wrote."""
    text = _URL.sub(lambda url: mask_one(url[0]), text)
    return _BARE_QUERY.sub(_mask_bare_query, text)


def printable(text: str) -> str:
    r"""Spell out control characters, so that an escape shows as `\x1b`."""
    return _CONTROLS.sub(lambda control: ascii(control[0]).strip("'"), text)


def safe(text: str) -> str:
    """The text as a log may show it: masked, and with its control characters spelled out."""
    return printable(mask(text))


def _mask_credentials(credentials: str) -> str:
    """Hide the password. A name with no password may be a token, so that is hidden too."""
    user, colon, _ = credentials.partition(":")
    return f"{user}:{MASK}" if colon else MASK


def _mask_bare_query(found: re.Match[str]) -> str:
    query, _, _fragment = found[0].partition("#")
    return _mask_query(query)


def _mask_query(query: str) -> str:
    return re.sub("[^&;]+", lambda parameter: _mask_parameter(parameter[0]), query)


def _mask_parameter(parameter: str) -> str:
    key, _, value = parameter.partition("=")
    if key in _HARMLESS_KEYS:
        return parameter
    if not value.strip("="):  # With no value, the key may be a token, perhaps padded with =.
        return MASK
    return f"{key}={MASK}"
