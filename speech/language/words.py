"""Everything that is listened for, or compared with what was heard, is split into words in this one way."""

import re

WORD = re.compile(r"(?:[^\W_]|['\u2019])+")


def split(text: str) -> list[str]:
    """Returns the words in lower case, with no punctuation but the apostrophe."""
    return WORD.findall(text.lower().replace("\u2019", "'"))


def words(text: str) -> str:
    return " ".join(split(text))
