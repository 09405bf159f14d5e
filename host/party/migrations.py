"""Each version of the saved party's format has one step, which never changes once it is released.

The steps work on plain JSON, because the program's own types move on.
"""

import sqlite3
from typing import Any

from msgspec import json

Json = dict[str, Any]


def _create_tables(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE snapshots (name TEXT PRIMARY KEY, json BLOB NOT NULL, saved_at REAL NOT NULL)")
    db.execute(
        "CREATE TABLE keepsakes (number INTEGER PRIMARY KEY, evening TEXT NOT NULL, json BLOB NOT NULL)"
    )
    db.execute("CREATE TABLE moves (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE)")


def _to_version_2(db: sqlite3.Connection) -> None:
    if (row := db.execute("SELECT json FROM snapshots WHERE name = 'party'").fetchone()) is None:
        return
    party = json.decode(row[0], type=Json)
    _part_the_settings(party)
    _forget_the_old_filter(party)
    _recall_the_keepsake(party, db)
    _name_the_albums(party, db)
    _note_the_owners(party)
    db.execute("UPDATE snapshots SET json = ? WHERE name = 'party'", (json.encode(party),))


def _part_the_settings(party: Json) -> None:
    """Version 1 could hold the games' settings among the party's own."""
    general, games = party.setdefault("settings", {}), party.setdefault("game_settings", {})
    for game, names in {"awkward": ("menu", "filter"), "feud": ("laps",)}.items():
        if own := {name: general.pop(name) for name in names if name in general}:
            games.setdefault(game, own)


def _forget_the_old_filter(party: Json) -> None:
    """Version 1 saved its default filter along with any choice of menu, so that one counts as not chosen."""
    if (chosen := party["game_settings"].get("awkward", {})).get("filter") == "with_kids":
        del chosen["filter"]


def _recall_the_keepsake(party: Json, db: sqlite3.Connection) -> None:
    """Version 1 could leave the game's keepsake to the table of keepsakes."""
    if party.get("match") and not any(party.get("keeping", {}).values()):
        for (saved,) in db.execute(
            "SELECT json FROM keepsakes WHERE number = ?", (party["match"]["number"],)
        ):
            kept = json.decode(saved)
            party["keeping"] = {"tonight": kept, "pages": len(kept["pages"])}


def _name_the_albums(party: Json, db: sqlite3.Connection) -> None:
    """Version 1 had one album a date, and the latest is taken to belong to those who are still seated."""
    dates = {date: 1 for (date,) in db.execute("SELECT DISTINCT evening FROM keepsakes")}
    people = [person for seat in party.get("seats", ()) for person in seat["people"] if not person.get("bot")]
    if party.get("evening", "") in dates:
        # With nobody left, an id that is nobody's closes the album at the next move.
        party["album_of"] = [person["id"] for person in people] or ["nobody"]
    party["dates"] = dates | {party.get("evening", ""): 1}


def _note_the_owners(party: Json) -> None:
    """Version 1 did not say who earned a chip, so it goes to all who share its seat."""
    seats = (*party.get("seats", ()), *party.get("former", ()))
    teams = {seat["id"]: [person["id"] for person in seat["people"]] for seat in seats}
    for match in filter(None, (party.get("match"), *(step["match"] for step in party.get("undo", ())))):
        match["owners"] = {space: teams[seat] for space, seat in match["state"].get("chips", {}).items()}


MIGRATIONS = (_create_tables, _to_version_2)
