"""Turns a key of the wording and some values into lines. `Entry` in the wording has the format."""

import copy
import re
import string
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from host.dialogue import wording
from host.dialogue.wording import host_name, spoken_list
from host.dialogue.wording.schema import PAUSE_S, Entry, as_list
from host.games.game import Event
from host.party.state import Match, Party
from host.photos.deck import Deck
from speech.synthesis.reusable import Reusable
from speech.synthesis.speakable import short_name

EVENING_STRIDE = 7
SET_UP_S = 0.1  # What leads up to a joke runs straight into it.
_FREE_TEXT = "\0"  # While a line is put together, this marks any value that could be an answer.


class Line(NamedTuple):
    """A line with no text is an effect, or a moment for the pages, and lasts for its pause."""

    text: str
    pause: float = PAUSE_S
    respelled: str = ""  # The voice reads this instead, where a name must be spelled another way.
    sound: str = ""
    why: str = ""
    is_joke: bool = False
    is_question: bool = False  # It puts the question that the moment is waiting on.
    event: Event | None = None
    is_reusable: bool = False  # It is known to hold no player's answer.

    @property
    def spoken(self) -> str:
        words = self.respelled or self.text
        return Reusable(words) if self.is_reusable else words


class Script(string.Formatter):
    """Remembers what it has said, so that lines take turns and lessons are given once."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._uses: Counter[object] = Counter()
        self._aloud = False
        self.has_microphone = self.has_screen = True
        self.party = Party(seed=0)
        self.match: Match | None = None

    def _find(self, key: str, game: str | None = None) -> Entry | None:
        return wording.find(key, game or (self.match.name if self.match else None))

    def _texts(self, key: str) -> list[str]:
        return as_list(entry.say) if (entry := self._find(key)) else []

    def copy(self) -> "Script":
        twin = copy.copy(self)
        twin._uses = self._uses.copy()
        return twin

    @property
    def by_ear(self) -> bool:
        return not self.has_screen or self.party.setting("screen") == "none"

    def has(self, key: str) -> bool:
        return self._find(key) is not None

    def _use(self, *what: object) -> int:
        self._uses[what] += 1
        return self._uses[what] - 1

    def _template(self, key: str, entry: Entry) -> str:
        game, number, lesson = (
            (self.match.name, self.match.number, self.match.lesson) if self.match else ("", 0, False)
        )
        uses, brief = self._use(game, lesson, key), self.party.setting("talk") == "brief"
        if entry.counts_as:
            self._use(game, False, entry.counts_as)
        short = entry.brief if entry.on_screen is None or self.by_ear else entry.on_screen
        turns = as_list(short if short is not None and (brief or uses >= entry.after) else entry.say)
        start = max(0, self.party.evenings - 1) * EVENING_STRIDE  # No two evenings open with the same lines.
        template = turns[(start + uses) % len(turns)]
        if lesson and entry.in_lesson is not None:
            return entry.in_lesson
        if uses == 0 and (entry.first or entry.note):
            return f"{entry.first or template}\n{entry.note or ''}"
        flavor = [] if brief or lesson or uses % entry.every else entry.flavor
        if flavor and self._use(number, key, "flavor") < len(flavor):
            return flavor[(start + self._use(key, "flavor")) % len(flavor)]
        return template

    def lines(
        self, key: str, values: Mapping[str, object] | None = None, game: str | None = None
    ) -> list[Line]:
        if (entry := self._find(key, game)) is None:
            raise KeyError(key)
        template, values = self._template(key, entry), values or {}
        template = entry.by_ear if self.by_ear and entry.by_ear else template
        template = re.sub(r"<([^|>]*)\|([^>]*)>", r"\1" if self.has_microphone else r"\2", template).strip()
        self._aloud = True
        aloud = self._fill(template, values).split("\n")
        self._aloud = False
        # Players' text is only ever a value here, and it cannot hold a line break.
        rows = zip(self._fill(template, values).split("\n"), aloud, strict=True)
        texts = [(text, said.replace(_FREE_TEXT, ""), _FREE_TEXT not in said) for text, said in rows if text]
        why = self._fill(entry.why, values)
        lines = [
            Line(
                text,
                SET_UP_S if entry.joke else PAUSE_S,
                spoken if spoken != text else "",
                why=why,
                is_reusable=is_reusable,
            )
            for text, spoken, is_reusable in texts
        ]
        effect = [Line("", entry.lead, sound=entry.sound, why=why)] * bool(entry.sound)
        if entry.sound_ends:
            lines = [line._replace(pause=0) for line in lines] + effect
        elif entry.lead or not lines:
            lines = effect + lines
        else:
            lines[0] = lines[0]._replace(sound=entry.sound)
        pause = entry.pause + (0 if texts else entry.lead)
        return lines[:-1] + [line._replace(pause=pause, is_joke=entry.joke) for line in lines[-1:]]

    def text(self, key: str, values: Mapping[str, object] | None = None, game: str | None = None) -> str:
        return " ".join(line.text for line in self.lines(key, values, game) if line.text)

    def _fill(self, template: str, values: Mapping[str, object], *items: object) -> str:
        return self.vformat(template, items, {"host": Reusable(host_name()), **values})

    def _person(self, name: str) -> str:
        if not self._aloud:
            return name
        respelled = (person.say for person in self.party.people if person.name == name)
        return " & ".join(map(short_name, (next(respelled, "") or name).split(" & ")))

    def _name(self, seat_id: str) -> str:
        return " & ".join(self._person(person.name) for person in self.party.seat(seat_id).people)

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split():
            case ["name"]:
                return self._name(value)
            case ["names"]:
                people = [person.name for seat in value for person in self.party.seat(seat).people]
                return self.format_field(people, "people")
            case ["teams"]:
                return spoken_list([self._name(seat) for seat in value])
            case ["people"]:
                return spoken_list([self._person(name) for names in value for name in names.split(" & ")])
            case ["member"]:
                return next((self._person(one.name) for one in self.party.people if one.id == value), "")
            case ["person"]:
                return self._person(value)
            case ["caption" | "description" as field]:
                return str(getattr(self._deck.card(value), field))
            case ["card"]:
                return "".join(self._texts(f"cards.{value}")) or self._deck.card(value).name
            case ["each", key]:
                return "".join(self._fill(self._texts(f"each.{key}")[0], {}, *item) for item in value).strip()
            case ["list" | "either" as kind, key]:
                items = (item if isinstance(item, tuple) else (item,) for item in value)
                texts = [self._fill(self._texts(f"each.{key}")[0], {}, *item).strip() for item in items]
                return spoken_list(texts, "and" if kind == "list" else "or")
            case ["count", key]:
                forms = self._texts(f"count.{key}")
                return self._fill(forms[min(value, len(forms) - 1)], {}, value)
            case [form] if self.match and (say := self.match.game.formats.get(form)):
                return say(value, wording.table("spoken", self.match.name))
        text = str(super().format_field(value, format_spec))
        if self._aloud and not isinstance(value, int | Reusable):
            return "\n".join(row and _FREE_TEXT + row for row in text.split("\n"))
        return text
