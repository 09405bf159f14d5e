"""Turns a key of the wording and some values into lines. `Entry` in the wording has the format."""

import copy
import re
import string
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from host.dialogue import wording
from host.dialogue.wording import ENGLISH, host_name, languages
from host.dialogue.wording.languages import Translated, translate
from host.dialogue.wording.schema import PAUSE_S, Entry, as_list
from host.games.game import Event
from host.party.state import Match, Party
from host.photos.deck import Deck
from speech.synthesis.reusable import Reusable
from speech.synthesis.speakable import short_name

EVENING_STRIDE = 7
SET_UP_S = 0.1  # What leads up to a joke runs straight into it.
_FREE_TEXT = "\0"  # While a line is put together, this marks any value that players may have typed.


class _NotGiven(wording.WordingError):
    """A line has a blank for which there is no value."""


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
    is_reusable: bool = False  # It is known to hold no player's answer, and no own photo's title.

    @property
    def spoken(self) -> str:
        words = self.respelled or str(self.text)
        return Reusable(words) if self.is_reusable else words


def has_words(template: str) -> bool:
    """A template that is nothing but values and marks needs no translation."""
    return any(c.isalpha() for text, *_ in string.Formatter().parse(template) for c in text)


class Script(string.Formatter):
    """Remembers what it has said, so that lines take turns and lessons are given once."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._uses: Counter[object] = Counter()
        self._aloud = False
        self._language = ENGLISH
        self.has_microphone = self.has_screen = True
        self.party = Party(seed=0)
        self.match: Match | None = None

    def _find(self, key: str, game: str | None = None, language: str = ENGLISH) -> Entry | None:
        return wording.find(key, game or (self.match.name if self.match else None), language)

    def _file(self, key: str, game: str | None) -> object:
        game = game or (self.match.name if self.match else None)
        return wording.folder(game if key in wording.lines(game) else None) / "lines.toml"

    def _texts(self, key: str) -> list[str]:
        entry = self._find(key, None, self._language) or self._find(key)
        return as_list(entry.say) if entry else []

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

    def _template(self, key: str, entry: Entry) -> tuple[str, str]:
        """Returns the English, and the field of a translated entry that stands for it."""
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
            return entry.in_lesson, "in_lesson"
        if uses == 0 and (entry.first or entry.note):
            return f"{entry.first or template}\n{entry.note or ''}", "first"
        flavor = [] if brief or lesson or uses % entry.every else entry.flavor
        if flavor and self._use(number, key, "flavor") < len(flavor):
            return flavor[(start + self._use(key, "flavor")) % len(flavor)], "say"
        return template, "say"

    def _for_this_host(self, template: str) -> str:
        return re.sub(r"<([^|>]*)\|([^>]*)>", r"\1" if self.has_microphone else r"\2", template).strip()

    def _translation(self, own: Entry | None, field: str, english: str) -> str | None:
        if own is None or not english:
            return None if has_words(english) else english
        template = getattr(own, field) or own.say
        return as_list(template)[0] + (f"\n{own.note}" if field == "first" and own.note else "")

    def _captions(
        self, key: str, game: str | None, field: str, english: str, values: Mapping[str, object]
    ) -> list[Translated]:
        """A translation that is missing, or that has another number of captions, gives way to the English."""
        rows: dict[str, list[str]] = {}
        try:
            for language in languages.codes():
                self._language, own = language, self._find(key, game, language)
                template = english if language == ENGLISH else self._translation(own, field, english)
                filled = self._fill(self._for_this_host(template or ""), values)
                rows[language] = [row for row in filled.split("\n") if row]
        finally:
            self._language = ENGLISH
        whole = {name: own if len(own) == len(rows[ENGLISH]) else rows[ENGLISH] for name, own in rows.items()}
        each = (dict(zip(whole, row, strict=True)) for row in zip(*whole.values(), strict=True))
        return [Translated.of(caption.__getitem__) for caption in each]

    def lines(
        self, key: str, values: Mapping[str, object] | None = None, game: str | None = None
    ) -> list[Line]:
        if (entry := self._find(key, game)) is None:
            raise wording.missing(key, game or (self.match.name if self.match else None))
        (template, field), values = self._template(key, entry), values or {}
        if self.by_ear and entry.by_ear:
            template, field = entry.by_ear, "by_ear"
        self._aloud = True
        try:
            aloud = [row for row in self._fill(self._for_this_host(template), values).split("\n") if row]
        except _NotGiven as slip:
            raise wording.WordingError(f"In {self._file(key, game)}, `{key}` has {slip}.") from None
        finally:
            self._aloud = False
        # Players' text is only ever a value here, and it cannot hold a line break.
        rows = zip(self._captions(key, game, field, template, values), aloud, strict=True)
        texts = [(text, said.replace(_FREE_TEXT, ""), _FREE_TEXT not in said) for text, said in rows]
        why = self._captions(key, game, "why", entry.why, values)[0] if entry.why else ""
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
        return languages.sentences([line.text for line in self.lines(key, values, game) if line.text])

    def _fill(self, template: str, values: Mapping[str, object], *items: object) -> str:
        return self.vformat(template, items, {"host": Reusable(host_name()), **values})

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if isinstance(key, str) and key not in kwargs:
            raise _NotGiven(f"{{{key}}}, but is given {', '.join(kwargs)}")
        return super().get_value(key, args, kwargs)

    def _person(self, name: str) -> str:
        if not self._aloud:
            return name
        respelled = (person.say for person in self.party.people if person.name == name)
        return " & ".join(map(short_name, (next(respelled, "") or name).split(" & ")))

    def _name(self, seat_id: str) -> str:
        return " & ".join(self._person(person.name) for person in self.party.seat(seat_id).people)

    def _list(self, items: list[str], last: Literal["and", "or"] = "and") -> str:
        return wording.spoken_list(items, last, self._language)

    def _card(self, card_id: str, field: str) -> str:
        card = self._deck.card(card_id)
        text = str(getattr(languages.cards(self._language).get(card_id) or card, field))
        # The family can remove a photo, and then nothing of its title may be left on the disk.
        return _FREE_TEXT + text if self._aloud and card.is_own else text

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.split():
            case ["name"]:
                return self._name(value)
            case ["names"]:
                people = [person.name for seat in value for person in self.party.seat(seat).people]
                return self.format_field(people, "people")
            case ["teams"]:
                return self._list([self._name(seat) for seat in value])
            case ["people"]:
                return self._list([self._person(name) for names in value for name in names.split(" & ")])
            case ["member"]:
                return next((self._person(one.name) for one in self.party.people if one.id == value), "")
            case ["person"]:
                return self._person(value)
            case ["caption" | "description" as field]:
                return self._card(value, field)
            case ["card"]:
                return "".join(self._texts(f"cards.{value}")) or self._card(value, "name")
            case ["each", key]:
                return "".join(self._fill(self._texts(f"each.{key}")[0], {}, *item) for item in value).strip()
            case ["list" | "either" as kind, key]:
                items = (item if isinstance(item, tuple) else (item,) for item in value)
                texts = [self._fill(self._texts(f"each.{key}")[0], {}, *item).strip() for item in items]
                return self._list(texts, "and" if kind == "list" else "or")
            case ["count", key]:
                forms = self._texts(f"count.{key}")
                return self._fill(forms[min(value, len(forms) - 1)], {}, value)
            case [form] if self.match and (say := self.match.game.talk.formats.get(form)):
                return say(value, wording.table("spoken", self.match.name, self._language))
        if isinstance(value, str) and self._language != ENGLISH:
            questions = languages.questions(self.match.name, self._language) if self.match else {}
            value = questions.get(value) or translate(value, self._language)
        text = str(super().format_field(value, format_spec))
        if self._aloud and not isinstance(value, int | Reusable):
            return "\n".join(row and _FREE_TEXT + row for row in text.split("\n"))
        return text
