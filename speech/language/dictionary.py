"""PocketSphinx's pronouncing dictionary is read without loading its compiled code, which may crash."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


def read() -> str:
    """Each line has a word and its phones. Without PocketSphinx there are none."""
    package = find_spec("pocketsphinx")
    if not package or not package.origin:
        return ""
    return (Path(package.origin).parent / "model/en-us/cmudict-en-us.dict").read_text("utf-8")


def has(word: str) -> bool:
    return f"\n{word} " in _kept()


_kept = cache(read)
