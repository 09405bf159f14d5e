"""Loads the wording, and turns a key and some values into lines.

A line is a string, a list of strings to take turns, or a table with `say` and any of `first` (said instead
the first time), `note` (added the first time) and `pause` (seconds of silence after it). A line break starts
a new caption. `{roller:name}` and the other formats in `Script.format_field` turn ids into words.
"""

import os
import string
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from host.games import GAMES
from host.party.state import Party
from host.photos.deck import Deck

Table = dict[str, Any]
PAUSE_S = 0.25


@cache
def load(name: str) -> Table:
    return tomllib.loads(files("host.dialogue").joinpath(f"wording/{name}.toml").read_text("utf-8"))


def phrases(game: str | None) -> Table:
    """A test can swap in phrases for a recognizer's model in another language."""
    if override := os.environ.get("PARTYHOST_TEST_PHRASES"):
        return tomllib.loads(Path(override).read_text("utf-8"))
    return load("party-phrases") | (load(f"{game}-phrases") if game else {})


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


def _find(key: str, game: str | None) -> Any:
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


class Script(string.Formatter):
    """Remembers what it has said, so that lines take turns and lessons are given once."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._uses: Counter[tuple[str | None, str]] = Counter()
        self.party = Party(seed=0)
        self.game: str | None = None

    def has(self, key: str) -> bool:
        return _find(key, self.game) is not None

    def lines(self, key: str, values: Mapping[str, object] | None = None) -> list[Line]:
        entry = _find(key, self.game)
        if entry is None:
            raise KeyError(key)
        entry = entry if isinstance(entry, dict) else {"say": entry}
        uses = self._uses[self.game, key]
        self._uses[self.game, key] += 1
        turns = entry["say"] if isinstance(entry["say"], list) else [entry["say"]]
        template = turns[uses % len(turns)]
        if uses == 0:
            template = f"{entry.get('first', template)}\n{entry.get('note', '')}"
        # Players' text is only ever a value here, and it cannot hold a line break.
        texts = [text for text in self._fill(template, values or {}).split("\n") if text]
        return [Line(text) for text in texts[:-1]] + [
            Line(t, entry.get("pause", PAUSE_S)) for t in texts[-1:]
        ]

    def text(self, key: str, values: Mapping[str, object] | None = None) -> str:
        return " ".join(line.text for line in self.lines(key, values))

    def _fill(self, template: str, values: Mapping[str, object], *items: object) -> str:
        return self.vformat(template, items, {"host": host_name(), **values})

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split():
            case ["name"]:
                return self.party.seat(value).name
            case ["names"]:
                return spoken_list([self.party.seat(seat).name for seat in value])
            case ["caption"]:
                return self._deck.card(value).caption
            case ["card"]:
                return str(_find(f"cards.{value}", self.game) or self._deck.card(value).name)
            case ["each", key]:
                return "".join(
                    self._fill(_find(f"each.{key}", self.game), {}, *item) for item in value
                ).strip()
            case ["count", key]:
                forms = _find(f"count.{key}", self.game)
                return self._fill(forms[min(value, len(forms) - 1)], {}, value)
        return str(super().format_field(value, format_spec))
