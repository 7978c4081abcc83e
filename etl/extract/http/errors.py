"""Says in plain words why a request failed, and whether trying again can help."""

import ssl

import requests

from etl.core.errors import SourceError
from etl.core.masking import mask

_LONGEST_CAUSE = 200
_PROXY_ERRORS = (requests.exceptions.ProxyError, requests.exceptions.InvalidProxyURL)
_DROPPED_CONNECTIONS = (ConnectionResetError, ConnectionAbortedError, BrokenPipeError)


class RetryableError(Exception):
    """A failure that may pass. Its message is the cause alone, without the address."""


class TooSlowError(Exception):
    """A body that missed its deadline, as it would on another try."""


def explain_failure(
    error: OSError | ValueError, address: str, connect_timeout: float, read_timeout: float
) -> RetryableError | SourceError:
    """The error to raise in place of the one that requests raised before any reply came."""
    if isinstance(error, requests.ConnectTimeout):
        return RetryableError(f"timed out, with no connection in {connect_timeout:g} s")
    if isinstance(error, requests.Timeout):
        return RetryableError(f"timed out, with no answer in {read_timeout:g} s")
    if isinstance(error, requests.TooManyRedirects):
        return SourceError(f"{address}: too many redirects.")
    if _is_about_proxy(error):
        return SourceError(
            f"{address}: the proxy failed: {cause_of(error)}. Check HTTPS_PROXY and HTTP_PROXY."
        )
    if _lacks_socks_support(error):
        return SourceError(
            f"{address}: a SOCKS proxy is set, but support for it is not installed. Run "
            "`pip install PySocks`, or check ALL_PROXY, HTTPS_PROXY and HTTP_PROXY."
        )
    if isinstance(error, ValueError):
        return SourceError(f"{address}: it is or leads to an invalid URL.")
    if _is_about_trust(error):
        return SourceError(
            f"{address}: the certificate cannot be trusted: {cause_of(error)}. "
            "REQUESTS_CA_BUNDLE names the authorities to trust."
        )
    return RetryableError(f"the connection failed: {cause_of(error)}")


def cause_of(error: BaseException) -> str:
    """The words of the innermost error, which the libraries wrap several times."""
    root = _root(error)
    text = getattr(root, "verify_message", None) or getattr(root, "strerror", None) or str(root)
    return mask(text or type(root).__name__)[:_LONGEST_CAUSE].rstrip(".")


def _is_about_proxy(error: BaseException) -> bool:
    """Whether the proxy could not be used.

    Behind a proxy, urllib3 reports any dropped connection as a ProxyError, even the origin's.
    """
    return isinstance(error, _PROXY_ERRORS) and not isinstance(_root(error), _DROPPED_CONNECTIONS)


def _lacks_socks_support(error: BaseException) -> bool:
    """Whether PySocks is missing. Only its words tell this error from that of an invalid URL."""
    return isinstance(error, requests.exceptions.InvalidSchema) and "SOCKS support" in str(error)


def _is_about_trust(error: BaseException) -> bool:
    """Whether the certificate was refused, or the file of authorities could not be found."""
    return isinstance(_root(error), ssl.SSLCertVerificationError) or "TLS CA" in str(error)


def _root(error: BaseException) -> BaseException:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return error
