"""A download is verified, and one that breaks off goes on from where it stopped."""

import hashlib
import time
from collections.abc import Callable, Sequence
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import requests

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


def download(urls: Sequence[str], sha256: str, path: Path, on_size: Callable[[int], None]) -> None:
    """The first of `urls` that can completes `path`, and `on_size` is told how much of it there is."""
    failures: dict[str, DownloadError] = {}
    waits, most = list(RETRY_WAITS_S), _size(path)
    if most and _matches(path, sha256):
        return None
    while True:
        for url in (url for url in urls if url not in failures or failures[url].passing):
            try:
                return _complete(url, sha256, path, on_size)
            except DownloadError as error:
                failures[url] = error
        passing = any(failure.passing for failure in failures.values())
        if _size(path) > most:
            waits, most = list(RETRY_WAITS_S), _size(path)
        if not passing or not waits:
            raise DownloadError("; ".join(dict.fromkeys(map(str, failures.values()))), passing=passing)
        time.sleep(waits.pop(0))


def _complete(url: str, sha256: str, path: Path, on_size: Callable[[int], None]) -> None:
    site, had = urlsplit(url).hostname, _size(path)
    # A range counts bytes as they are sent, so they must not be compressed on the way.
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={had}-"} if had else {})
    try:
        with requests.get(
            url, headers=headers, stream=True, timeout=(CONNECT_TIMEOUT_S, STALL_TIMEOUT_S)
        ) as reply:
            if reply.status_code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                _save(reply, path, on_size)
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
        path.unlink(missing_ok=True)
        # The fault may lie in the part from before, so a fresh start is worth a try.
        raise DownloadError("what arrived was damaged", passing=bool(had))


def _save(reply: requests.Response, path: Path, on_size: Callable[[int], None]) -> None:
    reply.raise_for_status()
    with path.open("ab" if reply.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
        for chunk in reply.iter_content(1 << 16):
            file.write(chunk)
            on_size(file.tell())


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _matches(path: Path, sha256: str) -> bool:
    with path.open("a+b") as file:
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256
