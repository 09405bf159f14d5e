"""A download is verified and has a largest size, and one that breaks off goes on from where it stopped."""

import hashlib
import ssl
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
import truststore
from requests.adapters import HTTPAdapter

from speech.models.locked_files import when_unlocked

CONNECT_TIMEOUT_S = 5
STALL_TIMEOUT_S = 30
# These are the waits between tries that brought nothing new. Any progress starts the count again.
RETRY_WAITS_S = (1.0, 2.0)
_PASSING_STATUSES = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class DownloadError(Exception):
    """The message is the cause, as part of a sentence. A `passing` cause may go away by itself."""

    def __init__(self, cause: str, *, passing: bool) -> None:
        super().__init__(cause)
        self.passing = passing


class _SystemTrust(HTTPAdapter):
    """Antivirus that scans HTTPS adds its certificate to the system's, and not to those of requests."""

    def build_connection_pool_key_attributes(self, *args: Any, **keywords: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **keywords)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def download(
    urls: Sequence[str], sha256: str, most_bytes: int, path: Path, on_size: Callable[[int], None]
) -> None:
    """The first of `urls` that can completes `path`, and `on_size` is told how much of it there is."""
    failures: dict[str, DownloadError] = {}
    waits, most = list(RETRY_WAITS_S), _size(path)
    if most and _matches(path, sha256):
        return None
    while True:
        for url in (url for url in urls if url not in failures or failures[url].passing):
            try:
                return _complete(url, sha256, most_bytes, path, on_size)
            except DownloadError as error:
                failures[url] = error
        passing = any(failure.passing for failure in failures.values())
        if _size(path) > most:
            waits, most = list(RETRY_WAITS_S), _size(path)
        if not passing or not waits:
            raise DownloadError("; ".join(dict.fromkeys(map(str, failures.values()))), passing=passing)
        time.sleep(waits.pop(0))


def _complete(url: str, sha256: str, most_bytes: int, path: Path, on_size: Callable[[int], None]) -> None:
    site, had = urlsplit(url).hostname, _size(path)
    # A range counts bytes as they are sent, so they must not be compressed on the way.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
    try:
        with (
            _session() as session,
            session.get(
                url, headers=headers, stream=True, timeout=(CONNECT_TIMEOUT_S, STALL_TIMEOUT_S)
            ) as reply,
        ):
            if reply.status_code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                _save(reply, most_bytes, path, on_size)
    except requests.HTTPError as error:
        status = reply.status_code
        cause = f"{site} refused it with {status} {reply.reason}".strip()
        raise DownloadError(cause, passing=status >= 500 or status in _PASSING_STATUSES) from error
    except requests.exceptions.SSLError as error:
        cause = f"the certificate of {site} is not trusted: check the date, and sign in to the Wi-Fi"
        raise DownloadError(cause, passing=True) from error
    except requests.RequestException as error:
        raise DownloadError("check the internet connection", passing=True) from error
    if not _matches(path, sha256):
        when_unlocked(path.unlink, missing_ok=True)
        # The fault may lie in the part from before, so a fresh start is worth a try.
        raise DownloadError("what arrived was damaged", passing=bool(had))


def _session() -> requests.Session:
    def skip_redirect_body(reply: requests.Response, **_: object) -> None:
        if reply.is_redirect:
            reply.close()  # Otherwise requests reads all of it into memory, however long it is.

    session = requests.Session()
    session.mount("https://", _SystemTrust())
    session.hooks["response"].append(skip_redirect_body)
    return session


def _save(reply: requests.Response, most_bytes: int, path: Path, on_size: Callable[[int], None]) -> None:
    reply.raise_for_status()
    with path.open("ab" if reply.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
        for chunk in reply.iter_content(1 << 16):
            if file.tell() + len(chunk) > most_bytes:
                break
            file.write(chunk)
            on_size(file.tell())
        else:
            return
    when_unlocked(path.unlink)
    raise DownloadError(f"{urlsplit(reply.url).hostname} sent more than the model's size", passing=False)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _matches(path: Path, sha256: str) -> bool:
    if not path.exists():
        return False
    with when_unlocked(lambda: path.open("rb")) as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256
