"""Loads the wording. The party's own is in this folder, and each game's is in its `wording` folder.

Wherever a game is asked for, None stands for the party.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from host.dialogue.wording.schema import Entry, IntentPhrases, Language, Phrases, Topic, Topics, as_list
from host.games import GAMES
from host.games.game import Content
from speech.language.numbers import spelled

ENGLISH = "en"
SPOKEN_NUMBERS = range(1, 21)  # A phrase's `number` and `ordinal` slots take these.

T = TypeVar("T")


class WordingError(Exception):
    """The message names the file, the place in it and the cause."""


def folder(game: str | None, language: str = ENGLISH) -> Traversable:
    english = files(GAMES[game].package) / "wording" if game else files(__name__)
    return english if language == ENGLISH else english / "translations" / language


def _read(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def checked(data: object, kind: type[T], where: object) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise WordingError(f"{where}: {error}.") from error


def load(name: str, kind: type[T], game: str | None, language: str = ENGLISH) -> T:
    """A file that is not there counts as empty."""
    file = folder(game, language) / f"{name}.toml"
    return checked(_read(file), kind, file)


def _entries(table: dict[str, Any], path: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() & {"say", "flavor"}:
            yield from _entries(value, f"{path}{key}.")
        else:
            yield path + key, value if isinstance(value, dict) else {"say": value}


@cache
def lines(game: str | None, language: str = ENGLISH) -> dict[str, Entry]:
    """Returns the entries by their dotted keys."""
    file = folder(game, language) / "lines.toml"
    return {key: checked(entry, Entry, f"{file}, {key}") for key, entry in _entries(_read(file))}


def find(key: str, game: str | None, language: str = ENGLISH) -> Entry | None:
    """A game's own entry hides the party's, even where only the party's has been translated."""
    return lines(game if key in lines(game) else None, language).get(key)


def missing(key: str, game: str | None) -> WordingError:
    return WordingError(f"{folder(game) / 'lines.toml'} has no line `{key}`.")


def plain_in(language: str, key: str, game: str | None = None) -> str:
    if (entry := find(key, game, language) or find(key, game)) is None:
        raise missing(key, game)
    return as_list(entry.say)[0]


def plain(key: str, game: str | None = None, /, **values: object) -> str:
    """Returns an entry that has only one way to be said."""
    return plain_in(ENGLISH, key, game).format(**values)


def table(name: str, game: str | None, language: str = ENGLISH) -> dict[str, str]:
    keys = (key for key in lines(game) if key.startswith(f"{name}."))
    return {key.partition(".")[2]: plain_in(language, key, game) for key in keys}


@cache
def phrases(game: str | None) -> Phrases:
    """Returns the party's phrases, with the game's added to them."""
    own = load("phrases", Phrases, game)
    if game is None:
        kinds = {"number": "numbering", "ordinal": "ordinal"}
        numbers = {form: {str(n): [spelled(n, kind)] for n in SPOKEN_NUMBERS} for form, kind in kinds.items()}
        return replace(own, lists=own.lists | numbers)
    asks = {f"topic_{t.id}": IntentPhrases([t.question, *t.also]) for t in topics(game)}
    added: dict[str, Any]
    party, added = asdict(phrases(None)), asdict(own) | {"intents": own.intents | asks}
    added = {k: v | added[k] if isinstance(v, dict) else v + added[k] for k, v in party.items()}
    return Phrases(**added)


@cache
def topics(game: str) -> list[Topic]:
    return load("topics", Topics, game).topics


@cache
def examples(game: str | None) -> dict[str, list[str]]:
    return load("examples", dict[str, list[str]], game)


@cache
def content() -> dict[str, Content]:
    """Returns each game's data. Tables or lists of one name in several files are joined."""
    found: dict[str, Content] = {}
    for name, game in GAMES.items():
        where, joined = folder(name) / "content", dict[str, Any]()
        for file in sorted(where.iterdir() if where.is_dir() else (), key=str):
            for key, more in _read(file).items():
                if key in joined:
                    more = joined[key] + more if isinstance(more, list) else joined[key] | more
                joined[key] = more
        found[name] = checked(joined, game.content_type, where)
    return found


def host_name() -> str:
    return plain("host")


@cache
def about(language: str) -> Language:
    return load("language", Language, None, language)


def spoken_list(items: Sequence[str], last: Literal["and", "or"] = "and", language: str = ENGLISH) -> str:
    if not items[1:]:
        return "".join(items)
    word = plain_in(language, f"joining.{last}")
    forms = about(language).joining.get(word, {})
    word = next((form for form, start in forms.items() if re.match(start, items[-1], re.IGNORECASE)), word)
    return f"{', '.join(items[:-1])} {word} {items[-1]}"
