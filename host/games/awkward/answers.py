"""Answers lose their writer's typing habits as they arrive, so that a style gives nobody away."""

import re
import unicodedata
from collections.abc import Collection

LONGEST_ANSWER = 100
_QUOTES = str.maketrans("\u2018\u2019\u201a`\u201c\u201d\u201e\u00ab\u00bb\u2013\u2014", '\'\'\'\'"""""--')
_DIGITS_AS_LETTERS = str.maketrans("013$@", "oiesa")
_JOINER = "\u200d"  # This invisible character holds a compound emoji together.


def even_out(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("\u00b4", "'")).lower().translate(_QUOTES)
    text = " ".join(text.split())
    text = "".join(c for c in text if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf"))
    text = text.replace('"', "")
    text = re.sub(r"(?<!\w)'([^']+)'(?!\w)", r"\1", text)
    text = re.sub(r" +([.,!?]|[;:](?= |$))", r"\1", text)
    text = re.sub(r"([.,!?;:])[.,!?]+", r"\1", text)
    text = re.sub(r"([,!?]|(?<=\w);|(?<=\w\w)\.)(?=[^\W\d])", r"\1 ", text)
    return " ".join(text.split()).strip(" .,!?;:\u3002")


def gist(text: str) -> str:
    """Two answers with the same gist are the same answer. Emoji count; punctuation and spacing do not."""
    return "".join(c for c in text if unicodedata.category(c)[0] in "LNS")


def has_word(text: str, words: Collection[str]) -> bool:
    """Only whole words match, however they are drawn out or spelled with digits."""

    def plain(word: str) -> str:
        return re.sub(r"(.)\1{2,}", r"\1", word.translate(_DIGITS_AS_LETTERS))

    return any(plain(word) in words for word in re.findall(r"[\w$@]+", text))
