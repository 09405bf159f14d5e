"""A line is cut into the parts that a voice renders one by one."""

import re
from functools import lru_cache

from speech.synthesis import spanish
from speech.synthesis.engines import ENGINES, SYSTEM
from speech.synthesis.reusable import Reusable
from speech.synthesis.speakable import for_engine

# A quotation is never cut. The full stop of a title or an initial ends no sentence.
_SENTENCE = re.compile(
    r"\s*((?>“[^”]*”|\b(?:[A-Z]|Mrs?|Ms|Dr|St|Mt|Lt|Sgt|Capt|Prof)\. |.)+?(?:[.!?](?= [A-Z])|$))"
)
# A slow voice starts a long sentence with its first clause. A shorter one would end before the rest is ready.
_OPENING = re.compile(r"([^“”]{15,60}?[,:;]) (.{25,})")
# An answer that is read again is then a part by itself, which is still in memory from its first reading.
_AFTER_QUOTATION = re.compile(r"(?<=[.!?]”) (?=[A-Z])")


@lru_cache(maxsize=1024)  # The party's loop asks for the same lines after every move.
def words_of(text: str) -> str:
    return for_engine(text)


def parts_of(text: str, voice: str) -> list[str]:
    """A line can start once its first sentence is ready. The system's voice costs too much a piece."""
    parts = _by_language(text) if voice == SYSTEM else _SENTENCE.findall(text) or [text]
    if ENGINES[voice].is_slow:
        parts = [piece for part in parts for piece in _AFTER_QUOTATION.split(part)]
        parts[:1] = opening.groups() if (opening := _OPENING.fullmatch(parts[0])) else parts[:1]
    return list(map(Reusable, parts)) if isinstance(text, Reusable) else parts


def _by_language(text: str) -> list[str]:
    """The system has one voice to a part, so an answer in Spanish is parted from the words around it."""
    if len(spanish.runs(words_of(text))) < 2:
        return [text]
    return [part.strip() for part in re.split("(“[^“”]*”)", text) if re.search(r"[^\s.,!?:;]", part)]
