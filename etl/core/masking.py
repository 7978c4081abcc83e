"""Makes text safe to show: no secrets, and nothing that a terminal would obey."""

import re
from urllib.parse import urlsplit

MASK = "***"

_HARMLESS_KEYS = {"dl", "download", "format", "host", "port", "raw", "ref", "service", "sslmode"}
_URL = re.compile(r"[a-zA-Z][\w+.-]{0,30}://\S*[^\s:,.)'\"]")
# Libraries quote a request by its path alone, and a space in a path hides the URL's start.
_BARE_QUERY = re.compile(r"(?<=\w\?)(?=\S*=)\S*[^\s:,.)'\"]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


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
    credentials, at, hosts = parts.netloc.rpartition("@")
    if "@" in rest and re.search(r":(?![0-9]+(,|$))[^:\]]*$", hosts):
        # What stands where a port should is the start of a password with a / ? or # in it.
        return mask_url(f"{scheme}://{MASK}@{rest.rpartition('@')[2]}")
    user, colon, _ = credentials.partition(":")
    login = f"{user}:{MASK}@" if colon else f"{MASK}@" if at else ""
    query = f"?{_mask_query(parts.query)}" if parts.query else ""
    return f"{scheme}://{login}{hosts}{parts.path}{query}"


def mask(text: str) -> str:
    """Mask whatever looks like a URL, in text that others wrote."""
    text = _URL.sub(lambda url: mask_url(url[0]), text)
    return _BARE_QUERY.sub(lambda query: _mask_query(query[0].partition("#")[0]), text)


def printable(text: str) -> str:
    r"""Spell out control characters, so that an escape shows as `\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def safe(text: str) -> str:
    return printable(mask(text))


def _mask_query(query: str) -> str:
    return re.sub("[^&;]+", lambda parameter: _mask_parameter(parameter[0]), query)


def _mask_parameter(parameter: str) -> str:
    key, _, value = parameter.partition("=")
    if key in _HARMLESS_KEYS:
        return parameter
    return f"{key}={MASK}" if value.strip("=") else MASK
