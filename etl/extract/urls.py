"""Checks a source's URL before anything is asked of it."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from etl.core.errors import SettingError


def validate_url(url: str, flag: str) -> None:
    """The error does not repeat the URL, because a mistyped one cannot be masked."""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_http = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_http and not re.search(r"\s", parts.netloc + parts.query):
            return
    raise SettingError(
        f"{flag} is not a valid http:// or https:// URL. Percent-encode any special characters."
    )
