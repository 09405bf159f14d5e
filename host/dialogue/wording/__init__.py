"""Loads the wording. The party's own is in this folder, and each game's is in its `wording` folder.

Wherever a game is asked for, None stands for the party.
"""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Literal, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from host.dialogue.wording.schema import Entry, IntentPhrases, Phrases, Topic, Topics, as_list
from host.games import GAMES
from host.games.game import Content
from speech.language.numbers import spelled

SPOKEN_NUMBERS = range(1, 21)  # A phrase's `number` and `ordinal` slots take these.

T = TypeVar("T")


class WordingError(Exception):
    """The message names the file, the place in it and the cause."""


def _folder(game: str | None) -> Traversable:
    return files(GAMES[game].package) / "wording" if game else files(__name__)


def _read(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def _checked(data: object, kind: type[T], where: object) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise WordingError(f"{where}: {error}.") from error


def _entries(table: dict[str, Any], path: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() & {"say", "flavor"}:
            yield from _entries(value, f"{path}{key}.")
        else:
            yield path + key, value if isinstance(value, dict) else {"say": value}


@cache
def lines(game: str | None) -> dict[str, Entry]:
    """Returns the entries by their dotted keys."""
    file = _folder(game) / "lines.toml"
    return {key: _checked(entry, Entry, f"{file}, {key}") for key, entry in _entries(_read(file))}


def find(key: str, game: str | None) -> Entry | None:
    return lines(game).get(key) or lines(None).get(key)


def plain(key: str, game: str | None = None, /, **values: object) -> str:
    """Returns an entry that has only one way to be said."""
    return as_list((lines(None) | lines(game))[key].say)[0].format(**values)


def table(name: str, game: str | None) -> dict[str, str]:
    return {key.partition(".")[2]: plain(key, game) for key in lines(game) if key.startswith(f"{name}.")}


@cache
def phrases(game: str | None) -> Phrases:
    """Returns the party's phrases, with the game's added to them."""
    file = _folder(game) / "phrases.toml"
    own = _checked(_read(file), Phrases, file)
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
    file = _folder(game) / "topics.toml"
    return _checked(_read(file), Topics, file).topics


@cache
def examples(game: str | None) -> dict[str, list[str]]:
    file = _folder(game) / "examples.toml"
    return _checked(_read(file), dict[str, list[str]], file)


@cache
def content() -> dict[str, Content]:
    """Returns each game's data. Tables of one name in several files are joined."""
    found: dict[str, Content] = {}
    for name, game in GAMES.items():
        folder, joined = _folder(name) / "content", dict[str, Any]()
        for file in sorted(folder.iterdir() if folder.is_dir() else (), key=str):
            joined |= {k: joined[k] | v if k in joined else v for k, v in _read(file).items()}
        found[name] = _checked(joined, game.content_type, folder)
    return found


def host_name() -> str:
    return plain("host")


def spoken_list(items: Sequence[str], last: Literal["and", "or"] = "and") -> str:
    return f"{', '.join(items[:-1])} {plain(f'joining.{last}')} {items[-1]}" if items[1:] else "".join(items)
