"""Turns a key of the wording and some values into lines.

An entry is a string, a list of strings to take turns, or a table with `say` and any of:

    first      said instead the first time        note    added the first time
    flavor     lines said instead, each at most once a game, on every `every`th use
    brief      said instead in brief mode, and after `after` uses
    pause      seconds of silence after it        sound   a chime that comes with it
    why        the reply to "why?"                counts_as   another entry that need not be taught now

A line break starts a new caption. Formats such as `{roller:name}` turn ids into words: see `format_field`.
"""

import copy
import string
from collections import Counter
from collections.abc import Mapping
from typing import Any

from host.dialogue.wording import PAUSE_S, Line, Table, find, host_name, spoken_list
from host.party.state import Match, Party
from host.photos.deck import Deck


class Script(string.Formatter):
    """Remembers what it has said, so that lines take turns and lessons are given once."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._uses: Counter[object] = Counter()
        self._aloud = False
        self.party = Party(seed=0)
        self.match: Match | None = None

    def _find(self, key: str) -> Any:
        return find(key, self.match.name if self.match else None)

    def copy(self) -> "Script":
        twin = copy.copy(self)
        twin._uses = self._uses.copy()
        return twin

    def has(self, key: str) -> bool:
        return self._find(key) is not None

    def _use(self, *what: object) -> int:
        self._uses[what] += 1
        return self._uses[what] - 1

    def _template(self, key: str, entry: Table) -> str:
        game, number, lesson = (
            (self.match.name, self.match.number, self.match.lesson) if self.match else ("", 0, False)
        )
        uses, brief = self._use(game, lesson, key), self.party.setting("talk") == "brief"
        if "counts_as" in entry:
            self._use(game, False, entry["counts_as"])
        turns = (
            entry["brief"] if "brief" in entry and (brief or uses >= entry.get("after", 2)) else entry["say"]
        )
        turns = turns if isinstance(turns, list) else [turns]
        template = str(turns[uses % len(turns)])
        if uses == 0 and entry.keys() & {"first", "note"}:
            return f"{entry.get('first', template)}\n{entry.get('note', '')}"
        flavor = [] if brief or uses % entry.get("every", 1) else entry.get("flavor", [])
        if flavor and self._use(number, key, "flavor") < len(flavor):
            return str(flavor[self._use(key, "flavor") % len(flavor)])
        return template

    def lines(self, key: str, values: Mapping[str, object] | None = None) -> list[Line]:
        if (entry := self._find(key)) is None:
            raise KeyError(key)
        entry = entry if isinstance(entry, dict) else {"say": entry}
        template, values = self._template(key, entry), values or {}
        self._aloud = True
        aloud = self._fill(template, values).split("\n")
        self._aloud = False
        # Players' text is only ever a value here, and it cannot hold a line break.
        texts = [
            pair for pair in zip(self._fill(template, values).split("\n"), aloud, strict=True) if pair[0]
        ]
        why = self._fill(entry.get("why", ""), values)
        return [
            Line(
                text,
                entry.get("pause", PAUSE_S) if number == len(texts) else PAUSE_S,
                respelled=spoken if spoken != text else "",
                sound=entry.get("sound", "") if number == 1 else "",
                why=why,
            )
            for number, (text, spoken) in enumerate(texts, 1)
        ]

    def text(self, key: str, values: Mapping[str, object] | None = None) -> str:
        return " ".join(line.text for line in self.lines(key, values))

    def _fill(self, template: str, values: Mapping[str, object], *items: object) -> str:
        return self.vformat(template, items, {"host": host_name(), **values})

    def _person(self, name: str) -> str:
        respelled = (person.say for person in self.party.people if person.name == name and self._aloud)
        return next(respelled, "") or name

    def _name(self, seat_id: str) -> str:
        return " & ".join(self._person(person.name) for person in self.party.seat(seat_id).people)

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split():
            case ["name"]:
                return self._name(value)
            case ["names"]:
                return spoken_list([self._name(seat) for seat in value])
            case ["person"]:
                return self._person(value)
            case ["caption" | "description" as field]:
                return str(getattr(self._deck.card(value), field))
            case ["card"]:
                return str(self._find(f"cards.{value}") or self._deck.card(value).name)
            case ["each", key]:
                return "".join(self._fill(self._find(f"each.{key}"), {}, *item) for item in value).strip()
            case ["count", key]:
                forms = self._find(f"count.{key}")
                return self._fill(forms[min(value, len(forms) - 1)], {}, value)
        return str(super().format_field(value, format_spec))
