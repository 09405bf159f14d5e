"""The recognizers, as they run inside a worker. Each only turns one utterance into tokens."""

from typing import Protocol

from msgspec import Struct

from speech.audio.samples import Samples
from speech.recognition.phrasebook import Phrasebook, Tokens

# The common scale of confidence. Each recognizer maps its own scores onto it, and holds the trade-offs.
ACT = 0.75
CONFIRM = 0.5


class Recognition(Struct, frozen=True):
    tokens: Tokens = ()
    confidence: float = 0.0
    contested: bool = False  # something else fits nearly as well
    unfinished: bool = False  # no move, but it may be the beginning of one


class Recognizer(Protocol):
    takes_loose_phrases: bool

    def spell(self, word: str, is_name: bool) -> Tokens | None: ...

    def prepare(self, book: Phrasebook) -> None:
        """Does ahead of time what would hold up the first `read`."""

    def read(self, sound: Samples, book: Phrasebook) -> Recognition:
        """Must not depend on what was read before."""
