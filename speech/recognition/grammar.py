"""The caller says what to listen for, and gives the phrases their meanings, of any type."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from speech.language.trigrams import Expected

GAP = "~"
M = TypeVar("M", bound=Hashable)
N = TypeVar("N", bound=Hashable)


class Grammar(Struct, Generic[M], frozen=True, kw_only=True):
    """A prompt's phrases are in lower-case words. `phrasebook` says how they make up an utterance.

    Names stand in phrases as players typed them, so a word may be in no dictionary. The loose parts go only
    to an engine that will not hear them in any talk. A loose phrase may have a GAP, which `links` can fill.
    """

    phrases: dict[str, M]
    names: tuple[str, ...] = ()
    lead_ins: tuple[str, ...] = ()
    tails: tuple[str, ...] = ()
    loose_phrases: dict[str, M] = {}
    links: tuple[str, ...] = ()
    loose_lead_ins: tuple[str, ...] = ()
    loose_tails: tuple[str, ...] = ()
    corrections: tuple[str, ...] = ()  # What follows one of these replaces what went before.
    chained: frozenset[M] = frozenset()  # These meanings can follow one another in one breath.
    context: str = ""  # This text has the likely words and the names in it, as they are written.
    wake_word: str = ""  # The host's name is allowed before or after any phrase.
    expected: Expected = Expected()

    def with_meanings(self, convert: Callable[[M], N]) -> "Grammar[N]":
        converted: dict[str, Any] = {
            "phrases": {words: convert(meaning) for words, meaning in self.phrases.items()},
            "loose_phrases": {words: convert(meaning) for words, meaning in self.loose_phrases.items()},
            "chained": frozenset(map(convert, self.chained)),
        }
        return Grammar(**asdict(self) | converted)
