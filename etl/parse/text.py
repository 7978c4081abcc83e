"""The text in a user's file, or an error that says what the file is instead."""

import json
import re
from collections.abc import Iterable

from etl.core.errors import SourceError

# A higher threshold takes UTF-8 with one stray byte for Windows-1252.
_MOST_NOISE = 0.35
# No text reaches this likeness to a language. That guess would misread some UTF-8 in capitals.
_NO_GUESS_OF_LANGUAGE = 1.1
_MARKUP_SHOWS_WITHIN = 2000  # Characters.

_HTML = re.compile(r"<(!doctype html|html|head|body|title|meta|div|h1|p|script)\b", re.I)
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|[a-z][\w:-]*[\s>/])", re.I)
# How each kind of file that holds no plain text begins, and what to tell its user.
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
    if encoding:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            raise EncodingError(f"{name} is not valid {encoding.upper()} text.") from None
    else:
        text, encoding = _best_decoding(data, name, letters)
    text = _tidied(text)
    for pattern, verdict in _OTHER_FILES.items():
        if re.match(pattern, text):
            raise SourceError(f"{name} {verdict}")
    return text, encoding


def _best_decoding(data: bytes, name: str, letters: Iterable[str]) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Slow to import, and `score TEXT` does without.

    encodings = [json.detect_encoding(data).removesuffix("-sig")]
    # Where Windows-1252 cannot spell the tiles, what passes for it is another code page.
    if all(letter.encode("cp1252", "ignore") for letter in letters):
        encodings.append("cp1252")
    best = from_bytes(
        data,
        cp_isolation=encodings,
        threshold=_MOST_NOISE,
        language_threshold=_NO_GUESS_OF_LANGUAGE,
        preemptive_behaviour=False,
    ).best()
    if best is None:
        raise EncodingError(f"{name} is not text in {' or '.join(encodings)}. Save it as UTF-8.")
    return str(best), best.encoding


def _tidied(text: str) -> str:
    """The text without byte order marks, carriage returns, DOS's end mark or a Markdown fence."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    return re.sub(r"(?m)^```.*", "", text) if text.startswith("```") else text


def refuse_markup(text: str, name: str, advice_for_xml: str = "") -> None:
    """Raise if the text is a web page or XML."""
    start = text[:_MARKUP_SHOWS_WITHIN]
    if not _MARKUP.match(start):
        return
    is_xml = start.lstrip().startswith("<?xml") and "<html" not in start.lower()
    if _HTML.search(start) and not is_xml:
        raise SourceError(f"{name} is a web page (HTML). Give the address of the raw file.")
    if is_xml or re.search("</|/>", start):
        raise SourceError(f"{name} is XML, not plain text, CSV or JSON. {advice_for_xml}".strip())
