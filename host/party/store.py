"""The saved evening: one SQLite file with the latest snapshot and the ids of the moves behind it.

Snapshots rather than a log of moves, because a replay would break whenever a rule is corrected.
"""

import secrets
import sqlite3
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.party.state import Match, Party

FILE_NAME = "party.sqlite3"
# One script per format version. A released script never changes.
MIGRATIONS = (
    """
    CREATE TABLE snapshots (name TEXT PRIMARY KEY, json BLOB NOT NULL);
    CREATE TABLE moves (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
    """,
)
REMEMBERED_MOVES = 10_000  # a phone retries for seconds, so this is plenty
_CODE_LETTERS = "ACFHJKLQRSWXY"  # none that rhyme with B or M, and too few vowels to spell much


class StoreError(Exception):
    """One plain sentence on why the party cannot be opened or saved."""


class Links(Struct, frozen=True):
    """What makes the links of a party, kept so that a restart keeps them."""

    code: str
    table_token: str
    port: int | None = None
    join_url: str = ""


class Store:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing outlives the process."""
        self._where = folder / FILE_NAME if folder else ":memory:"
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._db = sqlite3.connect(self._where, check_same_thread=False)
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the saved party at {self._where}: {error}.") from error

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise StoreError(f"{self._where} was saved by a newer Party Host; upgrade to open it.")
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _read(self, name: str) -> bytes | None:
        row = self._db.execute("SELECT json FROM snapshots WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def _write(self, name: str, value: Struct, move_id: str | None = None) -> None:
        try:
            with self._db as db:
                db.execute("REPLACE INTO snapshots VALUES (?, ?)", (name, msgspec.json.encode(value)))
                if move_id:
                    number = db.execute("INSERT INTO moves (id) VALUES (?)", (move_id,)).lastrowid or 0
                    db.execute("DELETE FROM moves WHERE number <= ?", (number - REMEMBERED_MOVES,))
        except sqlite3.Error as error:
            raise StoreError(f"Cannot save to {self._where}: {error}.") from error

    def party(self) -> Party:
        if (saved := self._read("party")) is None:
            return Party(seed=secrets.randbits(63))
        party = msgspec.json.decode(saved, type=Party)
        undo = tuple(replace(step, match=_typed(step.match)) for step in party.undo)
        return replace(party, match=party.match and _typed(party.match), undo=undo)

    def save(self, party: Party, move_id: str | None = None) -> None:
        self._write("party", party, move_id)

    def has_move(self, move_id: str) -> bool:
        return self._db.execute("SELECT 1 FROM moves WHERE id = ?", (move_id,)).fetchone() is not None

    def links(self) -> Links:
        if saved := self._read("links"):
            return msgspec.json.decode(saved, type=Links)
        return Links("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)), secrets.token_hex(16))

    def save_links(self, links: Links) -> None:
        self._write("links", links)

    def claim(self) -> None:
        """Makes this the folder's only host. SQLite's lock works anywhere, and dies with the process."""
        self._claim = sqlite3.connect(f"{self._where}.lock", timeout=0, isolation_level=None)
        try:
            self._claim.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise StoreError(f"This party is already being hosted, at {self.links().join_url}") from error

    def close(self) -> None:
        self._db.close()


def _typed(match: Match) -> Match:
    return replace(match, state=msgspec.convert(match.state, match.game.state_type, str_keys=True))
