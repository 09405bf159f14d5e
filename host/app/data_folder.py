"""Opens what is in the data folder for the one host that may use it. Damage is set aside, never deleted."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from host.app.errors import Mistake
from host.party import store
from host.party.store import Store, StoreError
from host.photos.library import Library, PhotoError, index
from speech.models.locked_files import when_unlocked

T = TypeVar("T")


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and dies with the process."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = sqlite3.connect(folder / "host.lock", timeout=0, isolation_level=None)
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            raise Mistake(
                f"Cannot open the saved party in {folder}: {getattr(error, 'strerror', error)}."
            ) from error
        with closing(Store(folder)) as theirs:
            raise Mistake(f"This party is already being hosted, at {theirs.links().join_url}") from error
    with closing(lock):
        yield


def open_store(folder: Path) -> Store:
    return _or_afresh(lambda: Store(folder, check=True), folder / store.FILE_NAME, "party")


def open_library(folder: Path) -> Library:
    return _or_afresh(
        lambda: Library(folder / "photos"), folder / "photos" / index.FILE_NAME, "photo library"
    )


def _or_afresh(open_it: Callable[[], T], file: Path, what: str) -> T:
    try:
        return open_it()
    except (StoreError, PhotoError) as error:
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        if not damaged and not isinstance(error.__cause__, msgspec.MsgspecError | store.Damaged):
            raise
    aside = file.with_name(f"damaged-{time.time_ns()}-{file.name}")
    for suffix in ("-wal", "-shm", ""):
        if Path(f"{file}{suffix}").exists():
            when_unlocked(Path(f"{file}{suffix}").rename, f"{aside}{suffix}")
    print(f"The saved {what} was damaged, so this one starts afresh. The old file is kept as {aside}")
    return open_it()
