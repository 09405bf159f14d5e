"""The caller says what to listen for, and gives the phrases their meanings, of any type."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

Verdict = Literal["act", "confirm", "ignore"]
GAP = "~"
M = TypeVar("M", bound=Hashable)
N = TypeVar("N", bound=Hashable)


class Expected(Struct, frozen=True):
    """What free speech is likely to hold. `text` has names and rare words, as they are written.

    The rest is in lower-case words. `sentences` has one example to a line, in which a word such as a player's
    name goes by its stand-in.
    """

    text: str
    sentences: str = ""
    stand_ins: dict[str, str] = {}
    rare_words: frozenset[str] = frozenset()  # No example has these, and they may stand anywhere.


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
    awaited: frozenset[M] = frozenset()  # These meanings answer the host's question in a word.
    context: str = ""  # This text has the likely words and the names in it, as they are written.
    wake_word: str = ""  # The host's name is allowed before or after any phrase.
    needs_wake_word: bool = False
    expected: Expected | None = None  # Only with this is speech that is no sure phrase transcribed.

    def with_meanings(self, convert: Callable[[M], N]) -> "Grammar[N]":
        converted: dict[str, Any] = {
            "phrases": {words: convert(meaning) for words, meaning in self.phrases.items()},
            "loose_phrases": {words: convert(meaning) for words, meaning in self.loose_phrases.items()},
            "chained": frozenset(map(convert, self.chained)),
            "awaited": frozenset(map(convert, self.awaited)),
        }
        return Grammar(**asdict(self) | converted)


class Heard(Struct, Generic[M], frozen=True, kw_only=True):
    """An utterance has `words`, the phrases that fit, and `transcript`, an engine's free reading."""

    verdict: Verdict
    meanings: tuple[M, ...] = ()
    words: str = ""
    guesses: tuple[M, ...] = ()  # It may have been one of these, which can be asked about but never made.
    transcript: str = ""
    clear: bool = False  # The engine was sure of its transcript.
    amends: bool = False  # The phrases came after a correction, as in "no, I meant Tom".
    seconds: float = 0.0
    retracts: int = 0  # The speaker went on, and this many of the last meanings were not meant after all.

    def with_meanings(self, convert: Callable[[M], N]) -> "Heard[N]":
        converted: dict[str, Any] = {
            "meanings": tuple(map(convert, self.meanings)),
            "guesses": tuple(map(convert, self.guesses)),
        }
        return Heard(**asdict(self) | converted)


class EarReport(Struct, Generic[M], frozen=True):
    heard: list[Heard[M]]
    talking: bool  # Someone is speaking, and has not been answered.
    interruptible: bool  # The host's echo is being removed, so people can talk over it.
    coming: Heard[M] | None = None  # This is likely to be heard in a moment, so its reply can be got ready.
