"""The lists in words.toml say how typed words are read."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

LISTS: dict[str, Any] = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))


def any_of(texts: Iterable[str]) -> str:
    """Returns a pattern that prefers the longest."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
