"""Replies over HTTP."""

from urllib.parse import urlsplit

from etl.core.masking import mask_url
from etl.extract.http import client, throttle
from etl.extract.nhl import replies
from etl.extract.nhl.transport import REPLY_LIMIT, Transport


class Web(Transport):
    """The NHL's API, or a server laid out like it."""

    def __init__(self, base_url: str, rate_limit: float, timeout: float) -> None:
        self._base = urlsplit(base_url)
        self._http = client.Http(throttle.RetryPolicy(read_timeout=timeout), rate_limit)
        self.workers = self._http.workers

    def address(self, path: str) -> str:
        return mask_url(self._url(path))

    def read(self, path: str) -> bytes:
        return self._http.get(self._url(path), REPLY_LIMIT, looks_whole=_looks_whole).body

    def refusal(self) -> str | None:
        return self._http.throttle.refusal

    def clear_outage(self) -> bool:
        return self._http.throttle.clear_outage()

    def close(self) -> None:
        self._http.close()

    def _url(self, path: str) -> str:
        whole_path = f"{self._base.path.rstrip('/')}/{path}"
        return self._base._replace(path=whole_path).geturl()


def _looks_whole(body: bytes) -> bool:
    try:
        replies.parse_json(body)
    except replies.MalformedError:
        return body.lstrip().startswith(b"<")  # A web page is wrong, but it is not cut short.
    return True
