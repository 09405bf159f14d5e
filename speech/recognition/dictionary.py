"""The pronouncing dictionary that comes with PocketSphinx."""

from importlib.util import find_spec
from pathlib import Path


def read() -> str:
    """Lines of a word and its phones, or none without PocketSphinx. Its compiled code is not loaded."""
    package = find_spec("pocketsphinx")
    if not package or not package.origin:
        return ""
    return (Path(package.origin).parent / "model/en-us/cmudict-en-us.dict").read_text("utf-8")
