"""Each step brings a library up one version, and all run in one transaction. A released step never changes.

A step is given the connection that writes, and a second that reads what was there before.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from sqlite3 import Connection
from statistics import fmean

from host.photos.library.facts import color_of
from host.photos.limits import DECODE_TIMEOUT_S, PhotoError
from host.photos.workers import Workers


def _to_1(db: Connection, _: Connection) -> None:
    db.execute(
        """CREATE TABLE photos (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,
           title TEXT NOT NULL, name TEXT NOT NULL UNIQUE, owner TEXT, width INTEGER, height INTEGER)"""
    )
    db.execute("CREATE TABLE pictures (photo TEXT, size TEXT, jpeg BLOB NOT NULL, PRIMARY KEY (photo, size))")
    db.execute("CREATE TABLE fingerprints (digest TEXT PRIMARY KEY, photo TEXT NOT NULL)")
    db.execute("CREATE TABLE seen (number INTEGER PRIMARY KEY, game TEXT, card TEXT, UNIQUE (game, card))")


def _to_2(db: Connection, _: Connection) -> None:
    db.execute("CREATE TABLE owners (photo TEXT PRIMARY KEY, phone TEXT NOT NULL, name TEXT NOT NULL)")
    db.execute("CREATE TABLE looks (photo TEXT PRIMARY KEY, brightness REAL NOT NULL, look BLOB NOT NULL)")
    db.execute("CREATE INDEX looks_by_brightness ON looks (brightness)")


def _to_3(db: Connection, before: Connection) -> None:
    """Every photo gets a look, which version 1 did not keep."""
    lacking = db.execute("SELECT id FROM photos EXCEPT SELECT photo FROM looks").fetchall()
    with closing(Workers("Decoding", "host.photos.library.likeness")) as workers:
        for (photo,) in lacking:
            # A damaged picture must not lock the others away, and damage met by the writer would stop it.
            with suppress(PhotoError, sqlite3.DatabaseError):
                query = "SELECT jpeg FROM pictures WHERE photo = ? AND size = 'full'"
                for (jpeg,) in before.execute(query, (photo,)).fetchall():
                    look = workers.call("look_of", jpeg, timeout=DECODE_TIMEOUT_S)
                    db.execute("INSERT INTO looks VALUES (?, ?, ?)", (photo, fmean(look), look))


def _to_4(db: Connection, _: Connection) -> None:
    """Version 2 took a similar shot for a copy and remembered its file as one, so each is looked at again."""
    db.execute("ALTER TABLE fingerprints ADD COLUMN doubtful INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE fingerprints SET doubtful = 1")
    # It is too late for the dates, which were dropped with the rest of what the cameras wrote.
    db.execute(
        "CREATE TABLE facts (photo TEXT PRIMARY KEY, year INTEGER, month INTEGER, color TEXT NOT NULL)"
    )
    colors = [(photo, color_of(look)) for photo, look in db.execute("SELECT photo, look FROM looks")]
    db.executemany("INSERT INTO facts VALUES (?, NULL, NULL, ?)", colors)


MIGRATIONS: tuple[Callable[[Connection, Connection], None], ...] = (_to_1, _to_2, _to_3, _to_4)
