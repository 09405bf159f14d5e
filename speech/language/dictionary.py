"""PocketSphinx's pronouncing dictionary is read without loading its compiled code, which may crash."""

import re
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def lines() -> list[str]:
    """Each line has a word and its phones. A dict would take four times the memory."""
    package = find_spec("pocketsphinx")
    if not package or not package.origin:
        return []
    text = (Path(package.origin).parent / "model/en-us/cmudict-en-us.dict").read_text("utf-8")
    return sorted(re.sub(r"\(\d\)", "", text).splitlines())


def entries(word: str) -> list[str]:
    return lines()[bisect_left(lines(), f"{word} ") : bisect_left(lines(), f"{word}!")]


def has(word: str) -> bool:
    return bool(entries(word))
