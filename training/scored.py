"""No sentence of a scored set may be learned from, or the scores would flatter."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from speech.language.numbers import without_digits
from speech.language.words import split

HELD_OUT = Path(__file__).parents[1] / "benchmarks" / "conversation.toml"


def _plain(text: str) -> str:
    return " ".join(word for word in split(without_digits(text)) if word != "pixie")


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from [value["text"]] if isinstance(value.get("text"), str) else []
        yield from _texts(value.get("parts"))
    elif isinstance(value, list):
        yield from (text for item in value for text in _texts(item))


class Scored:
    """It holds the project's held-out set, and every `text` in some files of JSON lines."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        sets = tomllib.loads(HELD_OUT.read_text("utf-8")).values()
        texts = [text for moments in sets for sentences in moments.values() for text in sentences]
        for file in files:
            texts += _texts([json.loads(line) for line in file.read_text("utf-8").splitlines()])
        # An example has a blank where a scored sentence has a name.
        nameless = (re.sub(r"(?<=.)\b(?!Pixie)[A-Z][a-z]+", "name", text) for text in texts)
        self._plain = {_plain(text) for text in (*texts, *nameless)}

    def __contains__(self, text: str) -> bool:
        return _plain(text.replace("{other}", "{name}")) in self._plain
