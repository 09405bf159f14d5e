"""Tells Spanish from English by the words alone. Whose phone sent them must play no part: it would show.

Each row of the file has a number, and the words that are ten to that power times as common in Spanish.
It is made by `training/fit_spanish.py` from wordfreq's data (Robyn Speer, CC BY-SA 4.0).
"""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from speech.language import dictionary

WORDS_FILE = Path(__file__).with_name("spanish_words.txt")
MOST_EVIDENCE = 2.5  # One word counts for no more than this, either way.
# With less, English answers such as "tacos" change accent. With more, short Spanish ones are missed.
ENOUGH_FOR_AN_ANSWER = 2.0
ENOUGH_FOR_A_LINE = 6.0  # The host's own lines are English, but may name a family's photo in Spanish.
# Single letters are words in Spanish, but prove nothing, since English has "5 y/o" and "y u no".
_WORD = re.compile(r"[^\W\d_]+'[^\W\d_]+|[^\W\d_]{2,}|[¿¡]")
_ENGLISH_TOO = re.compile(r"\b(?:yo m[ao]m+a|la la|los angeles|las vegas|hay)\b", re.IGNORECASE)
_ACCENTS = str.maketrans("áéíóúü", "aeiouu")


def folded(word: str) -> str:
    """People leave accents out, and draw letters out."""
    return re.sub(r"(.)\1{2,}", r"\1", word.lower().translate(_ACCENTS))


def is_spanish(answer: str) -> bool:
    return _add_up_to(ENOUGH_FOR_AN_ANSWER, _WORD.findall(_ENGLISH_TOO.sub("", answer)))


def is_spanish_line(line: str) -> bool:
    """Words with a capital are left out, since players' names say nothing of the sentence around them."""
    words = [word for word in _WORD.findall(line) if not word[0].isupper()]
    return _add_up_to(ENOUGH_FOR_AN_ANSWER if "¿" in words else ENOUGH_FOR_A_LINE, words)


def _add_up_to(enough: float, words: Iterable[str]) -> bool:
    """A word counts once, since saying it again tells nothing new."""
    known, distinct = _evidence(), set(map(folded, words))
    total = sum(known.get(word, MOST_EVIDENCE * bool({*word} & {*"¿¡ñ"})) for word in distinct)
    # The dictionary is slow to load, and most texts are settled without it.
    english = (word for word in distinct if word not in known and ("'" in word or dictionary.has(word)))
    return total >= enough and total - MOST_EVIDENCE * len([*english]) >= enough


@cache
def _evidence() -> dict[str, float]:
    rows = map(str.split, WORDS_FILE.read_text("utf-8").splitlines())
    return {word: float(evidence) for evidence, *words in rows for word in words}
