"""The example sentences say how usual a wording is, so that a transcript can lean toward it.

A recognizer already knows which words are common. The examples add which words follow which, so a word scores
by how much likelier the two before it make it, in a trigram model with absolute discounting.
"""

import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from msgspec import Struct

START, END = "<", ">"
# With a higher weight, or a higher cost in nats for an unknown word, table talk is bent into requests.
WEIGHT, UNKNOWN_WORD = 0.35, 2.0
DISCOUNT = 0.85  # Each count gives up this much to the words that the examples never have there.


class Expected(Struct, frozen=True):
    """What free speech is likely to hold. `text` has names and rare words, as they are written.

    The rest is in lower-case words. `sentences` has one example to a line, in which a word such as a player's
    name goes by its stand-in.
    """

    text: str = ""
    sentences: str = ""
    stand_ins: dict[str, str] = {}
    rare_words: frozenset[str] = frozenset()  # No example has these, and they may stand anywhere.


class _Counts:
    """The keys are sorted, so that a word which is only begun counts as all that it could become."""

    def __init__(self, sentences: str) -> None:
        counts: Counter[str] = Counter()
        for sentence in sentences.splitlines():
            words = [START, START, *sentence.split(), END]
            for at in range(2, len(words)):
                counts.update(f"{' '.join(words[at - n : at])}|{words[at]} " for n in range(3))
        keys = sorted(counts)
        # One string takes a fifth of the memory of a list of them.
        self._keys, self._starts = "".join(keys), array("I", accumulate(map(len, keys), initial=0))
        self._sums = array("I", accumulate((counts[key] for key in keys), initial=0))
        self._starting = lru_cache(500)(self._count)

    def _key(self, at: int) -> str:
        return self._keys[self._starts[at] : self._starts[at + 1]]

    def _count(self, begun: str) -> tuple[int, int]:
        """Returns how often the keys that start so were met, and how many they are."""
        places = range(len(self._starts) - 1)
        first, last = (bisect_left(places, text, key=self._key) for text in (begun, f"{begun}\U0010ffff"))
        return self._sums[last] - self._sums[first], last - first

    def probabilities(self, before: Sequence[str], begun: str) -> tuple[float, float]:
        """Returns the probability anywhere, and after the two words. A whole word ends in a space."""
        anywhere = here = self._starting(f"|{begun}")[0] / self._starting("|")[0]
        for context in (before[1], " ".join(before)):
            total, followers = self._starting(f"{context}|")
            count, kinds = self._starting(f"{context}|{begun}")
            here = (count + DISCOUNT * (followers * here - kinds)) / total if total else here
        return anywhere, here


_counts = lru_cache(1)(_Counts)


class Lean:
    def __init__(self, expected: Expected) -> None:
        self._expected = expected
        self._counts = _counts(expected.sentences) if expected.sentences else None
        self._word = cache(self._score_word)

    def score(self, words: Sequence[str], *, whole: bool) -> float:
        """Returns nats to add to the words' log probability. The last may be only begun, or be END."""
        row = [START, START, *(self._expected.stand_ins.get(word, word) for word in words)]
        return sum(
            self._word(row[at], row[at + 1], word + " " * (whole or at < len(words) - 1))
            for at, word in enumerate(words)
        )

    def _score_word(self, first: str, second: str, begun: str) -> float:
        if self._counts is None:
            return 0
        alike = {like for word, like in self._expected.stand_ins.items() if f"{word} ".startswith(begun)}
        found = [
            self._counts.probabilities((first, second), way) for way in {begun, *(f"{one} " for one in alike)}
        ]
        leads = [WEIGHT * math.log(here / anywhere) for anywhere, here in found if anywhere]
        is_rare = any(f"{word} ".startswith(begun) for word in self._expected.rare_words)
        return max([*leads, *[0.0] * is_rare], default=-UNKNOWN_WORD)
