"""A transcript is compared with phrases by sound, since an unusual name is written as common words."""

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from speech.language import pronounce
from speech.language.words import split, words
from speech.recognition.grammar import Grammar, M

MOST_READINGS = 3  # A name is tried in this many pronunciations.
# A long phrase may differ by this much more for each letter outside its name, or one slip would rule it out.
CARRIER_SLACK = 0.15
_CANDIDATES = 40


class SoundAlikes:
    """It holds the phrases that have a name in them, and those of a single word."""

    def __init__(self, grammar: Grammar[M]) -> None:
        names = {part.lower(): part for name in grammar.names for part in name.split()}
        self._lead_ins = sorted((*grammar.lead_ins, *grammar.loose_lead_ins), key=len, reverse=True)
        self._entries: dict[str, tuple[float, str]] = {}  # Each has the length that it is judged by.
        for phrase in grammar.phrases:
            said = split(phrase)
            keys = [word in names or not said[1:] for word in said]
            ways = [pronounce.letters(names.get(word, word), word in names) for word in said if any(keys)]
            for reading in range(MOST_READINGS if ways else 0):
                parts = [way[reading * key % len(way)] for key, way in zip(keys, ways, strict=True)]
                length = sum(
                    len(part) * (key or CARRIER_SLACK) for key, part in zip(keys, parts, strict=True)
                )
                self._entries.setdefault("".join(parts), (length + 1e-3, phrase))
        self._sounds = list(self._entries)

    def nearest(self, transcript: str) -> dict[str, float]:
        """Returns phrases with their similarity, the nearest first. At 0, nothing of the name is left."""
        said, found = words(transcript), []
        rests = dict.fromkeys([said, *(said.removeprefix(f"{lead_in} ") for lead_in in self._lead_ins)])
        for sound in filter(None, map(pronounce.sounds, rests)):
            for other, cost, _ in process.extract(
                sound, self._sounds, scorer=Levenshtein.distance, limit=_CANDIDATES
            ):
                length, phrase = self._entries[other]
                found.append((cost / length, phrase))
        nearest: dict[str, float] = {}
        for distance, phrase in sorted(found):
            nearest.setdefault(phrase, max(0, 1 - distance))
        return nearest
