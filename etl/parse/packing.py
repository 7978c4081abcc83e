"""Gzip, zip and workbooks, unpacked within a limit."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from etl.core.errors import SourceError, UnusableReplyError
from etl.parse.workbooks import first_sheet

CHUNK_SIZE = 65_536

_KILOBYTE, _MEGABYTE = 1_000, 1_000_000
_MEMBERS_NAMED = 10
_GZIP_START = b"\x1f\x8b"
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")  # The second is that of an empty one.
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # As of an .xls or a .doc.
_OTHER_PACKING = re.compile(
    rb"""  BZh\d1AY               # bzip2
         | \xfd7zXZ               # xz
         | \(\xb5/\xfd            # Zstandard
         | 7z\xbc\xaf             # 7-Zip
         | Rar!\x1a               # RAR
         | .{257}ustar[ ]*\0      # tar
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_THE_DATA = re.compile(
    r"""  (^|/) (__MACOSX/ | \.)  # A hidden file or folder.
        | readme | licen[cs]e | copying | notice | changelog
    """,
    re.VERBOSE | re.IGNORECASE,
)


def too_large(name: object, limit: int) -> SourceError:
    size = f"{limit / _MEGABYTE:g} MB" if limit >= _MEGABYTE else f"{limit / _KILOBYTE:g} kB"
    return UnusableReplyError(f"{name} is too large: the limit is {size}.")


def read_within(file: io.BufferedIOBase, limit: int, name: object) -> bytes:
    """Read to the end, unless that is more than `limit` bytes away."""
    chunks = []
    size = 0
    while chunk := file.read(CHUNK_SIZE):
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise too_large(name, limit)
    return b"".join(chunks)


def gunzip(data: bytes, name: str, limit: int) -> bytes:
    return read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, name)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, limit: int) -> bytes:
    if member.file_size > limit:  # zipfile reads no more than this, even if it is a lie.
        raise too_large(name, limit)
    with unpacking(name):
        _require_deflate(member)
        with archive.open(member) as file:
            return file.read(limit)


def _require_deflate(member: zipfile.ZipInfo) -> None:
    """The other methods are unpacked a block at a time, whatever size that comes to."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not packed with deflate")


def unpack(data: bytes, name: str, limit: int) -> bytes:
    """The one file in a gzip or a zip, a workbook's first sheet as text, or else the data."""
    with unpacking(name):
        if data.startswith(_GZIP_START):
            data = gunzip(data, name, limit)
        elif data.startswith(_ZIP_STARTS):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if "xl/workbook.xml" in archive.namelist():
                return _sheet_as_text(archive, data, name, limit)
            data = read_member(archive, _only_member(archive, name), name, limit)
    if data.startswith(_OLD_OFFICE_START):
        raise _other_office_file(name)
    if _OTHER_PACKING.match(data):
        raise SourceError(f"{name} is compressed or archived, and not as gzip or zip. Unpack it.")
    return data


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, RuntimeError, ValueError, zlib.error, zipfile.BadZipFile) as error:
        raise SourceError(f"Cannot unpack {name}: {error}. Get it again, or unpack it.") from error


def _sheet_as_text(archive: zipfile.ZipFile, data: bytes, name: str, limit: int) -> bytes:
    """The table as Excel would save it with tabs: every line has as many cells as the widest."""
    for member in archive.infolist():
        _require_deflate(member)
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise too_large(name, limit)
    lines = []
    characters = width = 0
    for row in first_sheet(data, name):
        lines.append("\t".join(row))
        characters += sum(map(len, row))
        width = max(width, len(row), 1)
        if characters + len(lines) * width > limit:
            raise too_large(name, limit)
    padded = (line + "\t" * (width - 1 - line.count("\t")) for line in lines)
    return "\n".join(padded).encode("utf-8-sig", "replace")  # The mark settles the encoding.


def _other_office_file(name: str) -> SourceError:
    return SourceError(f"{name} is a spreadsheet or a document. Save it as .xlsx, CSV or text.")


def _only_member(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise _other_office_file(name)
    files = [member for member in archive.infolist() if not member.is_dir()]
    if len(files) > 1:
        files = [member for member in files if not _NOT_THE_DATA.search(member.filename)] or files
    if len(files) != 1:
        largest = sorted(files, key=lambda member: -member.file_size)[:_MEMBERS_NAMED]
        names = ", ".join(sorted(member.filename for member in largest)) or "nothing"
        more = f" and {len(files) - len(largest)} more" if len(files) > len(largest) else ""
        raise SourceError(
            f"{name} must hold one file of data, but holds {names}{more}. Unpack it, and give one."
        )
    return files[0]
