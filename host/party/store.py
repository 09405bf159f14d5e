"""One SQLite file holds the latest snapshot, the ids of recent moves and the albums.

It keeps snapshots rather than a log of moves, because a replay would break whenever a rule is corrected.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from host.party.keepsake import Keepsake
from host.party.migrations import MIGRATIONS
from host.party.state import Match, Party

FILE_NAME = "party.sqlite3"
REMEMBERED_MOVES = 10_000  # A phone retries only for seconds, so this many ids are plenty.
_CODE_LETTERS = "ACFHJKLQRSWXY"  # No letter rhymes with B or M, and too few are vowels to spell much.


class StoreError(Exception):
    """The message says in one plain sentence why the party cannot be opened or saved."""


class Damaged(Exception):
    """SQLite's own check of the file has failed."""


class Links(Struct, frozen=True):
    """The secrets in a party's links are saved, so that a restart keeps the links."""

    code: str
    table_token: str
    port: int | None = None
    join_url: str = ""


class DeviceChoice(Struct, frozen=True):
    """The organizer chooses devices by name. None leaves the choice to the system."""

    speaker: str | None = None
    microphone: str | None = None


class Store:
    def __init__(self, folder: Path | None, *, check: bool = False) -> None:
        """With no folder, nothing outlives the process. `check` looks for damage first."""
        self._where = folder / FILE_NAME if folder else ":memory:"
        try:
            if folder:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._db = sqlite3.connect(self._where, check_same_thread=False)
            self._migrate()
            if check:
                self._check()
        except (OSError, sqlite3.Error, msgspec.MsgspecError, Damaged) as error:
            if hasattr(self, "_db"):
                self.close()
            raise StoreError(f"Cannot open the saved party at {self._where}: {error}.") from error

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise StoreError(f"{self._where} was saved by a newer Party Host; upgrade to open it.")
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
        )
        for number, migrate in enumerate(MIGRATIONS[version:], version + 1):
            with self._db as db:
                db.execute("BEGIN")
                migrate(db)
                db.execute(f"PRAGMA user_version = {number}")

    def _check(self) -> None:
        if (verdict := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(verdict)
        self.party()
        self.links()
        self.devices()

    def _read(self, name: str) -> bytes | None:
        row = self._db.execute("SELECT json FROM snapshots WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    @contextmanager
    def _saving(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db as db:
                yield db
        except sqlite3.Error as error:
            raise StoreError(f"Cannot save to {self._where}: {error}.") from error

    def _write(self, name: str, value: Struct) -> None:
        self._db.execute(
            "REPLACE INTO snapshots VALUES (?, ?, ?)", (name, msgspec.json.encode(value), time.time())
        )

    def party(self) -> Party:
        if (saved := self._read("party")) is None:
            # Photos name their owners by id, and may outlive a party, so no two parties count from one place.
            return Party(seed=secrets.randbits(63), ids=secrets.randbits(24) << 16)
        party = msgspec.json.decode(saved, type=Party)
        undo = tuple(replace(step, match=_typed(step.match)) for step in party.undo)
        return replace(party, match=party.match and _typed(party.match), undo=undo)

    def save(self, party: Party, move_id: str | None = None) -> None:
        with self._saving() as db:
            self._write("party", party)
            if kept := party.keeping.tonight:
                row = (kept.number, kept.evening, msgspec.json.encode(kept))
                db.execute("REPLACE INTO keepsakes VALUES (?, ?, ?)", row)
            if move_id:
                number = db.execute("INSERT INTO moves (id) VALUES (?)", (move_id,)).lastrowid or 0
                db.execute("DELETE FROM moves WHERE number <= ?", (number - REMEMBERED_MOVES,))

    def has_move(self, move_id: str) -> bool:
        return self._db.execute("SELECT 1 FROM moves WHERE id = ?", (move_id,)).fetchone() is not None

    def links(self) -> Links:
        if saved := self._read("links"):
            return msgspec.json.decode(saved, type=Links)
        return Links("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)), secrets.token_hex(16))

    def save_links(self, links: Links) -> None:
        with self._saving():
            self._write("links", links)

    def devices(self) -> DeviceChoice:
        return msgspec.json.decode(self._read("devices") or b"{}", type=DeviceChoice)

    def save_devices(self, choice: DeviceChoice) -> None:
        with self._saving():
            self._write("devices", choice)

    def idle_seconds(self) -> float:
        row = self._db.execute("SELECT saved_at FROM snapshots WHERE name = 'party'").fetchone()
        return time.time() - row[0] if row else float("inf")

    def keepsakes(self, evening: str | None = None) -> list[Keepsake]:
        query = "SELECT json FROM keepsakes WHERE evening = coalesce(?, evening) ORDER BY evening, number"
        return [msgspec.json.decode(json, type=Keepsake) for (json,) in self._db.execute(query, (evening,))]

    def forget(self, evening: str, party: Party) -> None:
        """The party's time of saving stays, since it tells when the next evening begins."""
        with self._saving() as db:
            db.execute("UPDATE snapshots SET json = ? WHERE name = 'party'", (msgspec.json.encode(party),))
            db.execute("DELETE FROM keepsakes WHERE evening = ?", (evening,))
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The write-ahead log holds a copy too.

    def close(self) -> None:
        self._db.close()


def _typed(match: Match) -> Match:
    return replace(match, state=msgspec.convert(match.state, match.game.state_type, str_keys=True))
