"""Pixie speaks English, and a phone may read along in another language.

A language is a folder `translations/CODE` beside the party's wording and each game's. Whatever it lacks
stays English. A text carries its translations with it, so nothing before the API knows who reads what.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, Self

from host.dialogue import wording
from host.dialogue.wording import ENGLISH
from host.dialogue.wording.schema import CardWords, Label, Topic, TopicWords
from host.games import GAMES


class Translated(str):
    """This is English to whatever does not ask `translate`, and so is all that is made from it."""

    by_language: dict[str, str]

    @classmethod
    def of(cls, write: Callable[[str], str]) -> Self:
        """`write` is given each language's code in turn."""
        by_language = {language: str(write(language)) for language in codes()}
        text = cls(by_language[ENGLISH])
        text.by_language = by_language
        return text


def translate(text: str, language: str) -> str:
    return text.by_language[language] if isinstance(text, Translated) else text


@cache
def codes() -> tuple[str, ...]:
    folders = (wording.folder(None) / "translations").iterdir()
    return ENGLISH, *sorted(folder.name for folder in folders if (folder / "language.toml").is_file())


def best(wanted: str) -> str:
    """Picks from a browser's list, such as "ca,es-MX,en"."""
    known = {code.lower(): code for code in codes()}
    tags = (form for tag in wanted.lower().split(",") for form in (tag, tag.partition("-")[0]))
    return next((known[tag] for tag in tags if tag in known), ENGLISH)


def line(key: str, game: str | None = None, /, **values: object) -> Translated:
    """Returns an entry that has only one way to be said."""
    return Translated.of(lambda language: wording.plain_in(language, key, game).format(**values))


def sentences(texts: Sequence[str]) -> Translated:
    return Translated.of(lambda language: " ".join(translate(text, language) for text in texts))


def listed(items: Sequence[str], last: Literal["and", "or"] = "and") -> Translated:
    return Translated.of(
        lambda code: wording.spoken_list([translate(one, code) for one in items], last, code)
    )


@cache
def questions(game: str, language: str) -> dict[str, str]:
    """The keys are the English questions."""
    return wording.load("questions", dict[str, str], game, language)


@cache
def cards(language: str) -> dict[str, CardWords]:
    return wording.load("cards", dict[str, CardWords], None, language)


@cache
def topic_words(game: str, language: str) -> dict[str, TopicWords]:
    return {} if language == ENGLISH else wording.load("topics", dict[str, TopicWords], game, language)


def topic(game: str, english: Topic, language: str) -> Topic:
    own = topic_words(game, language).get(english.id)
    return Topic(english.id, own.question, [], own.answer, english.ours) if own else english


@cache
def own_labels(game: str | None, language: str) -> dict[str, Label]:
    """Returns one file's labels by their dotted keys. A table that has an `other` is a plural."""

    def flat(table: dict[str, Any], path: str) -> dict[str, Label]:
        found: dict[str, Label] = {}
        for key, value in table.items():
            if isinstance(value, dict) and "other" not in value:
                found |= flat(value, f"{path}{key}.")
            else:
                where = f"{wording.folder(game, language) / 'labels.toml'}, {path}{key}"
                found[path + key] = wording.checked(value, Label, where)  # type: ignore[arg-type]
        return found

    return flat(wording.load("labels", dict[str, Any], game, language), "")


def labels(language: str) -> dict[str, Label]:
    """A game's keys start with its name."""
    return {
        f"{game}.{key}" if game else key: label
        for game in (None, *GAMES)
        for key, label in (own_labels(game, ENGLISH) | own_labels(game, language)).items()
    }
