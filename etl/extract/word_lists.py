"""Gets the bytes of a word list, from a URL or a file."""

import hashlib
from contextlib import closing
from dataclasses import replace
from http import HTTPStatus

from etl.core.errors import NotFoundError, SettingError, SourceError
from etl.core.masking import mask_source
from etl.core.records import WordListOrigin
from etl.core.settings import DEFAULT_WORDS, WordsSettings, is_url, user_path
from etl.extract.files import read_file
from etl.extract.http import throttle
from etl.parse.words.limits import WORD_LIST_LIMIT
from etl.rules.words import WordsPlan, WordsRequest

DOWNLOAD_DEADLINE = 120

DEFAULT_URL = (
    "https://raw.githubusercontent.com/lorenbrichter/Words/"
    "f4976d6a6d34beb431dec8d4b443a138f4dc8bee/Words/en.txt"
)
DEFAULT_SHA256 = "b78af5ad2f66bed4e64fd48334af7d5620a91c45e7a578c084b9b72f9abcd5dd"


def is_file(source: str) -> bool:
    return source != DEFAULT_WORDS and not is_url(source)


def words_request(settings: WordsSettings, force: bool = False) -> WordsRequest:
    """What the settings ask for, with any file of letter values read."""
    tiles = None
    if settings.tiles:
        from etl.extract.user_files import read_letter_values  # Most runs do without the readers.

        tiles = read_letter_values(settings.tiles)
    return WordsRequest(
        settings.source, tiles, settings.options, force, settings.timeout, settings.is_only_job
    )


def with_absolute_path(request: WordsRequest) -> WordsRequest:
    """The request with any file named as it is remembered, so that any folder can find it.

    This belongs to the words job itself, because a wrong path must not stop the rosters.
    """
    if request.source and is_file(request.source):
        return replace(request, source=str(user_path(request.source).absolute()))
    return request


def fetch_words(plan: WordsPlan, timeout: float) -> tuple[bytes, WordListOrigin] | None:
    """The list's bytes and their origin, or None if its server says that it has not changed."""
    if not is_file(plan.source):
        return _download(plan, timeout)
    try:
        data = read_file(plan.source, WORD_LIST_LIMIT)
    except NotFoundError as error:
        raise SettingError(f"{error} Give --words-source a file, a URL or `default`.") from None
    return data, replace(plan.origin, sha256=hashlib.sha256(data).hexdigest())


def _download(plan: WordsPlan, timeout: float) -> tuple[bytes, WordListOrigin] | None:
    from etl.extract.http.client import Http  # requests is slow to import, and files do without.

    validators = {"If-None-Match": plan.origin.etag, "If-Modified-Since": plan.origin.last_modified}
    conditions = {header: value for header, value in validators.items() if value}
    url = DEFAULT_URL if plan.source == DEFAULT_WORDS else plan.source
    policy = throttle.RetryPolicy(read_timeout=timeout, deadline=DOWNLOAD_DEADLINE)
    with closing(Http(policy, mask_address=mask_source)) as http:
        reply = http.get(url, WORD_LIST_LIMIT, conditions)
    if reply.status == HTTPStatus.NOT_MODIFIED and conditions:
        return None
    sha256 = hashlib.sha256(reply.body).hexdigest()
    if url == DEFAULT_URL and sha256 != DEFAULT_SHA256:
        raise SourceError(f"{url} does not have the default list's checksum (SHA-256).")
    etag = _storable(reply.headers.get("ETag"))
    modified = _storable(reply.headers.get("Last-Modified"))
    return reply.body, replace(plan.origin, sha256=sha256, etag=etag, last_modified=modified)


def _storable(header: str | None) -> str | None:
    return header if header and header.isprintable() else None
