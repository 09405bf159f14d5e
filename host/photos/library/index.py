"""The library's one SQLite file holds the pictures too, so a photo is added whole or not at all.

Reading has a connection of its own, and so never waits for a write to reach the disk.
"""

import math
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from anyascii import anyascii
from msgspec import Struct

from host.photos.deck import Size
from host.photos.library import facts, naming
from host.photos.library.facts import Facts
from host.photos.library.migrations import MIGRATIONS
from host.photos.limits import PhotoError

FILE_NAME = "photos.sqlite3"
REMEMBERED_GAMES = 100
# Two photos look alike if no value of their looks differs by more than this, out of 255, nor their shapes.
# With less, a small or much compressed copy would not be compared with its original.
MOST_DIFFERENCE, MOST_SHAPE_DIFFERENCE = 12, 0.02
BUSY_TIMEOUT_S = 30.0


class OwnPhoto(Struct, frozen=True):
    id: str
    title: str  # A photo with no title has an empty one.
    name: str  # People say these one to three words after "the".
    owner: str | None
    width: int
    height: int
    caption: str
    description: str


class Owner(NamedTuple):
    """A person's id ends when they leave the party, so a photo also knows their phone and their name."""

    phone: str
    name: str


class Prints(NamedTuple):
    width: int
    height: int
    full: bytes
    thumb: bytes
    puzzle: bytes
    look: bytes
    taken: tuple[int, int] | None = None  # This is the year and the month, by the camera's clock.


_PHOTOS = """SELECT id, title, photos.name, owner, width, height, year, month, color, owners.name FROM photos
             LEFT JOIN facts ON facts.photo = id LEFT JOIN owners ON owners.photo = id"""


def _facts(row: Sequence[Any]) -> Facts:
    *_, width, height, year, month, color, added_by = row
    return Facts(year, month, color or "", facts.shape_of(width, height), added_by or "")


def _photo(row: Sequence[Any]) -> OwnPhoto:
    photo_id, title, name, owner, width, height = row[:6]
    words = (say(title, name, _facts(row)) for say in (facts.caption, facts.description))
    return OwnPhoto(photo_id, title, name, owner, width, height, *words)


class Index:
    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE_NAME
        self._read_lock, self._write_lock = threading.Lock(), threading.Lock()
        with self._explained():
            folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            folder.mkdir(exist_ok=True, mode=0o700)
            self._reader, self._writer = (
                sqlite3.connect(
                    self._file, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
                )
                for _ in range(2)
            )
        try:
            self._migrate()
        except PhotoError:
            self.close()
            raise

    def _migrate(self) -> None:
        with self._explained():
            outdated = self._version() < len(MIGRATIONS)
            self._use_write_ahead_log()
            self._writer.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
        if outdated:
            with self._writing() as db:
                version = self._version()  # Another process may have been quicker.
                for step in MIGRATIONS[version:]:
                    step(db, self._reader)
                if version < 4:
                    _rename_the_made_up(db)
                db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        (version,) = self._writer.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise PhotoError(f"{self._file} was saved by a newer Party Host; upgrade to open it.")
        return int(version)

    def _use_write_ahead_log(self) -> None:
        deadline = time.monotonic() + BUSY_TIMEOUT_S
        while True:  # For this one statement, SQLite does not wait for a lock by itself.
            try:
                self._writer.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise PhotoError(f"Cannot use the photos at {self._file}: {error}.") from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._write_lock, self._explained(), self._writer as db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._read_lock, self._explained():
            return self._reader.execute(query, values).fetchall()

    def photos(self) -> list[OwnPhoto]:
        return [_photo(row) for row in self._rows(f"{_PHOTOS} ORDER BY number")]

    def photo(self, photo_id: str) -> OwnPhoto | None:
        rows = self._rows(f"{_PHOTOS} WHERE id = ?", photo_id)
        return _photo(rows[0]) if rows else None

    def owners(self) -> dict[str, Owner]:
        return {photo: Owner(phone, name) for photo, phone, name in self._rows("SELECT * FROM owners")}

    def set_owners(self, owners: Mapping[str, Owner]) -> None:
        if owners:
            with self._writing() as db:
                db.executemany("REPLACE INTO owners VALUES (?, ?, ?)", [(k, *v) for k, v in owners.items()])

    def check(self) -> None:
        """Reads the whole file, and raises PhotoError if any of it is damaged."""
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise PhotoError(f"Cannot use some of the photos at {self._file}: the file is damaged.")

    def picture(self, photo_id: str, size: Size) -> bytes | None:
        rows = self._rows("SELECT jpeg FROM pictures WHERE photo = ? AND size = ?", photo_id, size)
        return rows[0][0] if rows else None

    def recognize(self, digest: str) -> str | None:
        """Returns the id of the photo with this fingerprint, even if it has been removed since.

        A doubtful fingerprint counts only for a removed photo, with which nothing can be compared again.
        """
        query = """SELECT photo FROM fingerprints WHERE digest = ?
                   AND NOT (doubtful AND EXISTS (SELECT 1 FROM photos WHERE id = photo))"""
        rows = self._rows(query, digest)
        return rows[0][0] if rows else None

    def lookalikes(self, prints: Prints) -> list[OwnPhoto]:
        """Returns the photos that this may be a resized or recompressed copy of, the most alike first."""
        query = """SELECT id, width, height, look FROM looks JOIN photos ON id = photo
                   WHERE brightness BETWEEN ? AND ?"""
        middle = fmean(prints.look)
        distances = {}
        for photo_id, width, height, look in self._rows(query, middle - 2, middle + 2):
            stretch = abs(width * prints.height / (height * prints.width) - 1)
            differences = (abs(a - b) for a, b in zip(look, prints.look, strict=False))
            if stretch < MOST_SHAPE_DIFFERENCE and all(one <= MOST_DIFFERENCE for one in differences):
                distances[photo_id] = math.dist(look, prints.look)
        return [photo for one in sorted(distances, key=distances.__getitem__) if (photo := self.photo(one))]

    def replace_prints(self, photo_id: str, prints: Prints) -> None:
        with self._writing() as db:
            size = (prints.width, prints.height, photo_id)
            if db.execute("UPDATE photos SET width = ?, height = ? WHERE id = ?", size).rowcount:
                _save_prints(db, photo_id, prints)

    def remember(self, photo_id: str, digests: Iterable[str]) -> None:
        if new := [digest for digest in digests if self.recognize(digest) != photo_id]:
            with self._writing() as db:
                _fingerprint(db, photo_id, new)

    def insert(
        self, photo_id: str, prints: Prints, title: str, owner: str | None, digests: Iterable[str]
    ) -> tuple[OwnPhoto, bool]:
        """Saves a photo, and tells whether it is new."""
        with self._writing() as db:
            _fingerprint(db, photo_id, digests)
            if row := _row(db, photo_id):
                return _photo(row), False
            row = (photo_id, title, photo_id, owner, prints.width, prints.height)
            db.execute("INSERT INTO photos VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
            _save_prints(db, photo_id, prints)
            _name(db, photo_id, title)
            return _photo(_row(db, photo_id)), True

    def retitle(self, photo_id: str, title: str) -> None:
        with self._writing() as db:
            if not _row(db, photo_id):
                raise PhotoError("That photo is no longer here.")
            _name(db, photo_id, title)

    def remove(self, photo_id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM photos WHERE id = ?", (photo_id,))
            db.execute("DELETE FROM looks WHERE photo = ?", (photo_id,))
            db.execute("DELETE FROM facts WHERE photo = ?", (photo_id,))
            db.execute("DELETE FROM owners WHERE photo = ?", (photo_id,))
            db.execute("DELETE FROM pictures WHERE photo = ?", (photo_id,))
        with self._write_lock, self._explained():
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()  # The log holds a copy too.

    def games_ago(self) -> dict[str, int]:
        """Returns how many games ago each card was last seen, counting the latest game as 0."""
        rows = self._rows("SELECT game, card FROM seen ORDER BY number DESC")
        ages = {game: age for age, game in enumerate(dict.fromkeys(game for game, _ in rows))}
        return {card: ages[game] for game, card in reversed(rows)}

    def mark_seen(self, card_ids: Iterable[str], game: str) -> None:
        if new := set(card_ids) - {
            row[0] for row in self._rows("SELECT card FROM seen WHERE game = ?", game)
        }:
            with self._writing() as db:
                db.executemany("INSERT OR IGNORE INTO seen VALUES (NULL, ?, ?)", [(game, id) for id in new])
                recent = "SELECT game FROM seen GROUP BY game ORDER BY max(number) DESC LIMIT ?"
                db.execute(f"DELETE FROM seen WHERE game NOT IN ({recent})", (REMEMBERED_GAMES,))

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()


def _save_prints(db: sqlite3.Connection, photo_id: str, prints: Prints) -> None:
    for size in ("full", "thumb", "puzzle"):
        db.execute("REPLACE INTO pictures VALUES (?, ?, ?)", (photo_id, size, getattr(prints, size)))
    db.execute("REPLACE INTO looks VALUES (?, ?, ?)", (photo_id, fmean(prints.look), prints.look))
    known = (photo_id, *(prints.taken or (None, None)), facts.color_of(prints.look))
    db.execute("INSERT OR IGNORE INTO facts VALUES (?, ?, ?, ?)", known)


def _fingerprint(db: sqlite3.Connection, photo_id: str, digests: Iterable[str]) -> None:
    db.executemany("REPLACE INTO fingerprints VALUES (?, ?, 0)", [(digest, photo_id) for digest in digests])


def _row(db: sqlite3.Connection, photo_id: str) -> Any:
    return db.execute(f"{_PHOTOS} WHERE id = ?", (photo_id,)).fetchone()


def _name(db: sqlite3.Connection, photo_id: str, title: str) -> None:
    """Gives the photo its title, and the best name that no other has."""
    (number,) = db.execute("SELECT number FROM photos WHERE id = ?", (photo_id,)).fetchone()
    taken = "SELECT 1 FROM photos WHERE name = ? AND id != ?"
    names = naming.names(title, number - 1, _facts(_row(db, photo_id)).traits)
    name = next(name for name in names if not db.execute(taken, (name, photo_id)).fetchone())
    db.execute("UPDATE photos SET title = ?, name = ? WHERE id = ?", (title, name, photo_id))


def _rename_the_made_up(db: sqlite3.Connection) -> None:
    """Up to version 3, a photo that had no name of its own was given an invented one."""
    for photo_id, title, name in db.execute("SELECT id, title, name FROM photos ORDER BY number").fetchall():
        if name != next(naming.names(title, 0)) and name.split()[0] not in anyascii(title).lower():
            _name(db, photo_id, title)
