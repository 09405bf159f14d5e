"""A transcript is compared with phrases by sound, since an unusual name is written as common words."""

import re
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from speech.recognition import pronounce
from speech.recognition.grammar import GAP, Grammar

MOST_READINGS = 3  # A name is tried in this many pronunciations.
# A long phrase may differ by this much more for each letter outside its name, or one slip would rule it out.
CARRIER_SLACK = 0.15
_CANDIDATES = 40


class Near(NamedTuple):
    """At a distance of 0 the sounds are the same, and at 1 nothing of the name or number is left."""

    distance: float
    meaning: int
    words: str


def words_in(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def sounds(text: str) -> str:
    return "".join(pronounce.letters(word)[0] for word in words_in(text))


def likeness(text: str, other: str) -> float:
    return Levenshtein.normalized_similarity(sounds(text), sounds(other))


def ends_with(text: str, ending: str) -> float:
    tail = sounds(ending)
    return Levenshtein.normalized_similarity(sounds(text)[-len(tail) :], tail)


class SoundIndex:
    """It holds the phrases that have a name in them, and the single words that are awaited."""

    def __init__(self, grammar: Grammar[int]) -> None:
        names = {part.lower(): part for name in grammar.names for part in name.split()}
        self._lead_ins = sorted((*grammar.lead_ins, *grammar.loose_lead_ins), key=len, reverse=True)
        self._entries: dict[str, tuple[float, int, str]] = {}  # Each has the length that it is judged by.
        for phrase, meaning in grammar.phrases.items():
            words = phrase.split()
            if GAP in words or not (names.keys() & words or (meaning in grammar.awaited and not words[1:])):
                continue
            ways = [pronounce.letters(names.get(word, word), word in names) for word in words]
            for reading in range(MOST_READINGS):
                parts = [
                    way[reading % len(way)] if w in names else way[0]
                    for w, way in zip(words, ways, strict=True)
                ]
                key = sum(
                    len(p) for word, p in zip(words, parts, strict=True) if word in names or not words[1:]
                )
                whole = "".join(parts)
                if key:
                    self._entries.setdefault(
                        whole, (key + CARRIER_SLACK * (len(whole) - key), meaning, phrase)
                    )
        self._sounds = list(self._entries)

    def nearest(self, transcript: str) -> list[Near]:
        """Each meaning comes once, the nearest first."""
        said = " ".join(words_in(transcript))
        rests = [said.removeprefix(f"{lead_in} ") for lead_in in self._lead_ins]
        found = []
        for sound in filter(None, map(sounds, dict.fromkeys([said, *rests]))):
            close = process.extract(sound, self._sounds, scorer=Levenshtein.distance, limit=_CANDIDATES)
            for other, cost, _ in close:
                length, meaning, words = self._entries[other]
                found.append(Near(cost / length, meaning, words))
        best: dict[int, Near] = {}
        for near in sorted(found):
            best.setdefault(near.meaning, near)
        return list(best.values())
