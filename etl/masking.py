"""Makes text safe to show: no secrets, and nothing that a terminal would obey."""

import re

MASK = "***"

_CREDENTIALS = re.compile(r"(?<=://)(?:([^\s:/@]*:)\S*|[^\s/@]*)@")
_QUERY = re.compile(r"(/[^\s?]*\?)(\S*[^\s:,.)'\"])")
_HARMLESS_KEYS = {"dl", "download", "format", "host", "port", "raw", "ref", "sslmode"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def mask(text: str) -> str:
    """Hide the credentials and query values of every URL in the text."""
    text = _CREDENTIALS.sub(lambda found: f"{found[1] or ''}{MASK}@", text)
    return _QUERY.sub(
        lambda found: found[1] + "&".join(map(_mask_parameter, found[2].split("&"))), text
    )


def _mask_parameter(parameter: str) -> str:
    key, _, value = parameter.partition("=")
    if key in _HARMLESS_KEYS:
        return parameter
    return f"{key}={MASK}" if value.strip("=") else MASK


def printable(text: str) -> str:
    r"""Spell out control characters, so that an escape shows as `\x1b`."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)
