"""The text in a user's file, however it was saved, or an error that says what it is instead."""

import codecs
import re
from collections.abc import Iterable

from etl.core.errors import SourceError
from etl.extract.files import unpack

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16's, which it starts with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WESTERN = "windows-1252"
_HTML = re.compile(r"<(!doctype html|html|head|body|title|meta|div|h1|p|script)\b", re.I)
_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|[a-z][\w:-]*[\s>/])", re.I)


class EncodingError(SourceError):
    """The bytes are not text in the encoding that was given or guessed."""


class MarkupError(SourceError):
    """The text is XML."""


def text_of(data: bytes, name: str, limit: int) -> str:
    """For a file that takes no options."""
    text = decode(unpack(data, name, limit), name)
    refuse_markup(text, name)
    return text


def decode(data: bytes, name: str, encoding: str | None = None, letters: Iterable[str] = ()) -> str:
    """With every line ending as a line feed. `letters` are some that the text may need."""
    text = _decode(data, name, encoding or encoding_by_bom(data) or _guess(data, name, letters))
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if text.startswith("```"):  # Pasted with its Markdown fence.
        text = re.sub(r"(?m)^```.*", "", text)
    if "\0" in text or re.search("[\x01-\x08]", text[:4096]):
        raise _not_text(name)
    if not text or text.isspace():
        raise SourceError(f"{name} is empty.")
    if text.startswith(("{\\rtf", "%PDF")):
        raise SourceError(f"{name} is a formatted document. Save it as plain text.")
    if re.match(r"version https://(git-lfs|hawser)\.github\.com/spec/", text):
        raise SourceError(
            f"{name} is a Git LFS pointer, not the file itself. Run `git lfs pull`, or give the "
            "address that downloads the file."
        )
    return text


def refuse_markup(text: str, name: str) -> None:
    if not _MARKUP.match(start := text[:2000]):
        return
    is_xml = start.lstrip().startswith("<?xml") and "<html" not in start.lower()
    if _HTML.search(start) and not is_xml:
        raise SourceError(f"{name} is a web page (HTML). Give the address of the raw file.")
    if is_xml or re.search("</|/>", start):
        raise MarkupError(f"{name} is XML, not plain text, CSV or JSON.")


def encoding_by_bom(start: bytes) -> str | None:
    return next((encoding for bom, encoding in _BOMS.items() if start.startswith(bom)), None)


def _decode(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise EncodingError(
            f"{name}, line {line}: this is not valid {encoding.upper()} text. Save it as UTF-8."
        ) from None


def _guess(data: bytes, name: str, letters: Iterable[str]) -> str:
    start = data[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    if data.isascii():
        return "utf-8"
    # Windows-1252 is almost never valid UTF-8 by chance, so a mostly valid file is damaged UTF-8.
    as_utf8 = data.decode("utf-8", "replace")
    invalid = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    valid = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - invalid
    if valid >= invalid:
        return "utf-8"
    if b"\0" in start:
        raise _not_text(name)
    if lacking := [letter for letter in letters if not letter.encode(_WESTERN, "ignore")]:
        raise EncodingError(
            f"{name} is not UTF-8 or UTF-16, and Windows-1252 lacks these tiles: "
            f"{' '.join(lacking[:8])}. Save it as UTF-8."
        )
    return _WESTERN


def _not_text(name: str) -> SourceError:
    return SourceError(f"{name} is not text. Save it as plain text, CSV or JSON.")
