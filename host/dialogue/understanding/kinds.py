"""A fitted classifier says which kind of request a sentence is, or that it is talk between people.

It reads MiniLM's embedding, and the words themselves, since an embedding blurs small ones such as "who" and
"not". Without MiniLM it goes by the words alone, less surely. `training/fit_kinds.py` fits it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np

from speech.errors import SpeechError
from speech.fitted import FittedNetwork, Numbers

FILE = Path(__file__).with_suffix(".npz")
TABLE_TALK = "table_talk"
EMBEDDING, TERMS = 384, 8192
EMBEDDING_SCALE = 8  # This gives the embedding about the weight of the words.

Embedder = Callable[[Sequence[str]], Numbers]


def terms(text: str) -> list[int]:
    """Words, their stems and their pairs go by their checksums, so that no list of them need be kept."""
    words = text.split()
    found = (*words, *(f"{word[:4]}-" for word in words), *map(" ".join, pairwise(["<", *words, ">"])))
    return sorted({crc32(term.encode()) % TERMS for term in found})


class Classifier:
    def __init__(self, embedder: Embedder, file: Path = FILE) -> None:
        self._network = FittedNetwork(file, "kinds")
        self.kinds = frozenset(self._network.labels)
        self._embed = lru_cache(500)(lambda text: embedder([text])[0])

    def is_embedded(self, text: str) -> bool:
        return bool(self._embedding(text).any())

    def _embedding(self, text: str) -> Numbers:
        try:
            return np.asarray(self._embed(text))
        except SpeechError:
            return np.zeros(EMBEDDING, np.float32)

    def __call__(self, text: str) -> dict[str, float]:
        """Returns each kind's weight, which is in proportion to its probability."""
        logits = self._network.logits(self._embedding(text) * EMBEDDING_SCALE, terms(text)).astype(float)
        return dict(zip(self._network.labels, np.exp(logits - logits.max()).tolist(), strict=True))

    def similarity(self, text: str, other: str) -> float:
        return float(self._embedding(text) @ self._embedding(other))
