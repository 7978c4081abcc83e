"""The text in a user's file, or an error that says what the file is instead."""

import json
import re
from collections.abc import Iterable

from etl.core.errors import SourceError

_MOST_NOISE = 0.35
_HTML = re.compile(r"<(!doctype html|html|head|body|title|meta|div|h1|p|script)\b", re.I)
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|[a-z][\w:-]*[\s>/])", re.I)
_OTHER_FILES = {
    r"(?s).{0,4096}[\x01-\x08]|[^\0]*+\0": "is not text. Save it as plain text, CSV or JSON.",
    r"\s*+\Z": "is empty.",
    r"\{\\rtf|%PDF": "is a formatted document. Save it as plain text.",
    r"version https://(git-lfs|hawser)\.github\.com/spec/": "is a Git LFS pointer, not the file "
    "itself. Run `git lfs pull`, or give the address that downloads the file.",
}


class EncodingError(SourceError):
    """The bytes are not text in any encoding that can apply."""


def decode(
    data: bytes, name: str, letters: Iterable[str] = (), encoding: str | None = None
) -> tuple[str, str]:
    """The text, with line feeds, and its encoding. `letters` are some that the text may need."""
    from charset_normalizer import from_bytes  # Slow to import, and `score TEXT` does without.

    if encoding:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise EncodingError(f"{name} is not valid {encoding.upper()} text.") from None
    else:
        encodings = [json.detect_encoding(data).removesuffix("-sig")]
        encodings += ["cp1252"] if all(tile.encode("cp1252", "ignore") for tile in letters) else []
        # A list of accented words looks like noise to the library, so noise rules out only cp1252.
        matches = from_bytes(data, cp_isolation=encodings, threshold=100)
        usable = [it for it in matches if it.encoding != "cp1252" or it.chaos <= _MOST_NOISE]
        if not usable:
            tried = " or ".join(encodings)
            raise EncodingError(f"{name} is not text in {tried}. Save it as UTF-8.")
        match = min(usable, key=lambda it: it.encoding == "cp1252")
        text, encoding = str(match), match.encoding

    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if text.startswith("```"):  # Pasted with its Markdown fence.
        text = re.sub(r"(?m)^```.*", "", text)
    for pattern, verdict in _OTHER_FILES.items():
        if re.match(pattern, text):
            raise SourceError(f"{name} {verdict}")
    return text, encoding


def refuse_markup(text: str, name: str, advice_for_xml: str = "") -> None:
    if not _MARKUP.match(start := text[:2000]):
        return
    is_xml = start.lstrip().startswith("<?xml") and "<html" not in start.lower()
    if _HTML.search(start) and not is_xml:
        raise SourceError(f"{name} is a web page (HTML). Give the address of the raw file.")
    if is_xml or re.search("</|/>", start):
        raise SourceError(f"{name} is XML, not plain text, CSV or JSON. {advice_for_xml}".strip())
