"""Users' files: read within a limit, unpacked, and decoded however they were saved."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from pathlib import Path
from urllib.parse import urlsplit

from etl.errors import NotFoundError, SettingError, SourceError
from etl.masking import mask

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16's, which it starts with.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WEB_PAGE = re.compile(
    r"\s*<(!doctype|!--|\?xml|html|head|body|title|meta|div|h1|p\b|script)", re.I
)
_NOT_THE_DATA = re.compile(r"(^|/)(__MACOSX/|\.)|readme|licen[cs]e|copying|notice|changelog", re.I)


def check_url(url: str, flag: str) -> None:
    """The error does not repeat the URL, because a mistyped one cannot be masked."""
    try:
        parts = urlsplit(url)
        is_http = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_http and not re.search(r"\s", parts.netloc + parts.query):
            return
    except ValueError:
        pass
    raise SettingError(
        f"{flag} is not a valid http:// or https:// URL. Percent-encode any special characters."
    )


def too_large(name: object, limit: int) -> SourceError:
    size = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB"
    return SourceError(f"{name} is too large: the limit is {size}.")


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > limit:
                raise too_large(path, limit)
            return _read_within(file, limit, path)
    except FileNotFoundError:
        raise NotFoundError(f"{mask(str(path))} does not exist.") from None
    except OSError as error:
        raise SourceError(f"Cannot read {path}: {error.strerror}.") from error


def text_of(data: bytes, name: str, limit: int) -> str:
    """The text in a file or download, with every line ending as a line feed."""
    text = _decode(_unpack(data, name, limit), name)
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if text.startswith("```"):  # Pasted with its Markdown fence.
        text = re.sub(r"(?m)^```.*", "", text)
    if "\0" in text or re.search("[\x01-\x08]", text[:4096]):
        raise SourceError(f"{name} is not text. Save it as plain text, CSV or JSON.")
    if not text or text.isspace():
        raise SourceError(f"{name} is empty.")
    if _WEB_PAGE.match(text):
        raise SourceError(f"{name} is a web page (HTML). Give the address of the raw file.")
    if text.startswith(("{\\rtf", "%PDF")):
        raise SourceError(f"{name} is a formatted document. Save it as plain text.")
    return text


def encoding_by_bom(start: bytes) -> str | None:
    return next((encoding for bom, encoding in _BOMS.items() if start.startswith(bom)), None)


def _read_within(file: io.BufferedIOBase, limit: int, name: object) -> bytes:
    chunks, size = [], 0
    while chunk := file.read(1 << 20):
        chunks.append(chunk)
        if (size := size + len(chunk)) > limit:
            raise too_large(name, limit)
    return b"".join(chunks)


def _unpack(data: bytes, name: str, limit: int) -> bytes:
    try:
        if data.startswith(b"\x1f\x8b"):
            return _read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, name)
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _unzip(zipfile.ZipFile(io.BytesIO(data)), name, limit)
    except (OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile) as error:
        raise SourceError(f"Cannot unpack {name}: {error}. Get it again, or unpack it.") from error
    return data


def _unzip(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    files = [member for member in archive.infolist() if not member.is_dir()]
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise SourceError(f"{name} is a spreadsheet or a document. Save it as CSV or plain text.")
    if len(files) > 1:
        files = [member for member in files if not _NOT_THE_DATA.search(member.filename)]
    if len(files) != 1:
        names = ", ".join(archive.namelist()[:5]) or "nothing"
        raise SourceError(f"{name} must hold one file of data, but holds {names}. Unpack it.")
    if files[0].file_size > limit:  # zipfile reads no more than this, even if it is a lie.
        raise too_large(name, limit)
    with archive.open(files[0]) as file:
        return file.read(limit)


def _decode(data: bytes, name: str) -> str:
    encoding = encoding_by_bom(data) or _encoding_by_content(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SourceError(
            f"{name}, line {line}: this is not valid {encoding.upper()} text. Save it as UTF-8."
        ) from None


def _encoding_by_content(data: bytes) -> str:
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
    return "utf-8" if valid >= invalid else "windows-1252"
