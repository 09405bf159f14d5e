"""Loads the wording: lines (see script.py), phrases (see listening.py), questions, and rules answers."""

import os
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from host.games import GAMES

Table = dict[str, Any]
PAUSE_S = 0.25


@cache
def load(name: str) -> Table:
    return tomllib.loads(files("host.dialogue").joinpath(f"wording/{name}.toml").read_text("utf-8"))


def phrases(game: str | None) -> Table:
    """A test can swap in phrases for a recognizer's model in another language."""
    if override := os.environ.get("PARTYHOST_TEST_PHRASES"):
        return tomllib.loads(Path(override).read_text("utf-8"))
    return load("party-phrases") | _topic_phrases() | (load(f"{game}-phrases") if game else {})


def topics(game: str) -> list[Table]:
    """The rules questions that the host can answer."""
    found: list[Table] = load(f"{game}-answers")["topics"] if game in GAMES else []
    return found


def _topic_phrases() -> Table:
    return {
        f"ask_{game}_{t['id']}": [t["question"].replace("Foto", "photo"), *t["also"]]
        for game in GAMES
        for t in topics(game)
    }


def content() -> dict[str, Table]:
    return {game: _content(game) if load(game).get("has_content") else {} for game in GAMES}


def _content(game: str) -> Table:
    table = load(f"{game}-content")
    return table | {
        "menus": {name: load(f"{game}-menu-{name}")["questions"] for name in table.get("menus", ())}
    }


def host_name() -> str:
    return str(load("party")["host"])


class Line(NamedTuple):
    text: str
    pause: float = PAUSE_S
    respelled: str = ""  # for the voice, where a name must be spelled another way
    sound: str = ""
    why: str = ""

    @property
    def spoken(self) -> str:
        return self.respelled or self.text


def find(key: str, game: str | None) -> Any:
    """The game's own wording comes first; the other games' only name their settings."""
    for name in (*([game] if game else []), "party", *(GAMES if key.startswith("events.choice") else ())):
        entry: Any = load(name)
        for part in key.split("."):
            entry = entry.get(part) if isinstance(entry, dict) else None
        if entry is not None:
            return entry
    return None


def spoken_list(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
