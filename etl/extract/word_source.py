"""Gets the bytes of a word list, from a URL or a file."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from etl.errors import NotFoundError, SettingError, SourceError
from etl.extract.files import check_url, read_file
from etl.masking import mask
from etl.records import WordListOrigin
from etl.settings import is_url

WORD_LIST_LIMIT = 200_000_000
DOWNLOAD_DEADLINE = 120

DEFAULT = "default"
DEFAULT_URL = (
    "https://raw.githubusercontent.com/lorenbrichter/Words/"
    "f4976d6a6d34beb431dec8d4b443a138f4dc8bee/Words/en.txt"
)
DEFAULT_SHA256 = "b78af5ad2f66bed4e64fd48334af7d5620a91c45e7a578c084b9b72f9abcd5dd"


@dataclass(frozen=True)
class Download:
    data: bytes
    sha256: str
    etag: str | None = None
    last_modified: str | None = None


def is_file(source: str) -> bool:
    return source != DEFAULT and not is_url(source)


def remembered_as(source: str) -> str:
    """The source in a form that works from any folder and holds no secret."""
    if is_url(source):
        check_url(source, "--words-source")
    return str(Path(source).expanduser().absolute()) if is_file(source) else mask(source)


def download_words(source: str, unless: WordListOrigin | None = None) -> Download | None:
    """The list, or None if its server says that it is still the one loaded as `unless`."""
    if is_file(source):
        try:
            data = read_file(Path(remembered_as(source)), WORD_LIST_LIMIT)
        except NotFoundError as error:
            raise SettingError(f"{error} Give --words-source a file, a URL or `default`.") from None
        return Download(data, hashlib.sha256(data).hexdigest())

    from etl.extract import http  # requests is slow to import, and a file does without.

    validators = unless and {
        "If-None-Match": unless.etag,
        "If-Modified-Since": unless.last_modified,
    }
    conditions = {header: value for header, value in (validators or {}).items() if value}
    url = DEFAULT_URL if source == DEFAULT else source
    reply = http.Http(http.Patience(deadline=DOWNLOAD_DEADLINE)).get(
        url, WORD_LIST_LIMIT, conditions
    )
    if reply.status == 304 and conditions:
        return None
    sha256 = hashlib.sha256(reply.body).hexdigest()
    if url == DEFAULT_URL and sha256 != DEFAULT_SHA256:
        raise SourceError(f"{url} does not have the default list's checksum (SHA-256).")
    etag, last_modified = reply.headers.get("ETag"), reply.headers.get("Last-Modified")
    return Download(reply.body, sha256, _storable(etag), _storable(last_modified))


def _storable(header: str | None) -> str | None:
    return header if header and header.isprintable() else None
