"""Gets the bytes of a word list, from a URL or a file."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from etl.errors import NotFoundError, SettingError, SourceError
from etl.extract.background import in_background
from etl.extract.files import read_file
from etl.extract.http import pace
from etl.extract.urls import check_url
from etl.masking import mask_url
from etl.records import WordListOrigin
from etl.settings import DEFAULT_WORDS, is_url

if TYPE_CHECKING:
    from etl.extract.http.client import Http

WORD_LIST_LIMIT = 200_000_000
DOWNLOAD_DEADLINE = 120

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
    return source != DEFAULT_WORDS and not is_url(source)


def remembered_as(source: str) -> str:
    """The source in a form that works from any folder and holds no secret."""
    if is_url(source):
        check_url(source, "--words-source")
        return mask_url(source)
    return str(Path(source).expanduser().absolute()) if is_file(source) else source


@contextmanager
def downloading(
    source: str, loaded: WordListOrigin, timeout: float
) -> Iterator[Future[Download | None]]:
    """Fetch the list in the background: None if its server says that it is still as `loaded`."""
    if is_file(source):
        yield in_background(partial(_from_file, source))
        return
    from etl.extract.http.client import Http  # requests is slow to import, and files do without.

    with closing(Http(pace.Patience(silence=timeout, deadline=DOWNLOAD_DEADLINE))) as http:
        yield in_background(partial(_from_web, http, source, loaded))


def _from_file(source: str) -> Download:
    try:
        data = read_file(remembered_as(source), WORD_LIST_LIMIT)
    except NotFoundError as error:
        raise SettingError(f"{error} Give --words-source a file, a URL or `default`.") from None
    return Download(data, hashlib.sha256(data).hexdigest())


def _from_web(http: "Http", source: str, loaded: WordListOrigin) -> Download | None:
    validators = {"If-None-Match": loaded.etag, "If-Modified-Since": loaded.last_modified}
    conditions = {header: value for header, value in validators.items() if value}
    url = DEFAULT_URL if source == DEFAULT_WORDS else source
    reply = http.get(url, WORD_LIST_LIMIT, conditions)
    if reply.status == 304 and conditions:
        return None
    sha256 = hashlib.sha256(reply.body).hexdigest()
    if url == DEFAULT_URL and sha256 != DEFAULT_SHA256:
        raise SourceError(f"{url} does not have the default list's checksum (SHA-256).")
    etag, last_modified = reply.headers.get("ETag"), reply.headers.get("Last-Modified")
    return Download(reply.body, sha256, _storable(etag), _storable(last_modified))


def _storable(header: str | None) -> str | None:
    return header if header and header.isprintable() else None
