"""The ear reports what each engine made of a stretch, with its raw figures. It gives no verdict."""

from collections.abc import Callable
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from speech.audio.turn_taking import Room
from speech.recognition.engines import Transcript
from speech.recognition.grammar import M, N
from speech.recognition.phrasebook import Parse
from speech.segmenting.stretches import Stretch


class Hypothesis(Struct, Generic[M], frozen=True):
    parse: Parse[M]
    log_probability: float
    shortfall: float


class Heard(Struct, Generic[M], frozen=True):
    """The best hypothesis comes first. A stretch is reported at each look, with the same hypotheses."""

    stretch: Stretch
    hypotheses: tuple[Hypothesis[M], ...] = ()
    transcript: Transcript | None = (
        None  # This comes after the first look, so that a sure move need not wait.
    )
    transcribes: bool = True  # The hypotheses come from an engine that can transcribe.
    second_opinions: tuple[Parse[M], ...] = ()  # These come from an engine that listens beside that one.

    def with_meanings(self, convert: Callable[[M], N]) -> "Heard[N]":
        def converted(parse: Parse[M]) -> Any:
            return replace(parse, meanings=tuple(map(convert, parse.meanings)))

        hypotheses = tuple(replace(one, parse=converted(one.parse)) for one in self.hypotheses)
        opinions = tuple(map(converted, self.second_opinions))
        heard: Any = replace(self, hypotheses=hypotheses, second_opinions=opinions)
        return heard  # type: ignore[no-any-return]


class EarReport(Struct, Generic[M], frozen=True):
    heard: list[Heard[M]]
    now: float = 0.0  # This is the second of the stream.
    silence_s: float = 0.0  # Nobody has spoken for this long.
    room: Room = Room()
    interruptible: bool = False  # The host's echo is being removed, so people can talk over it.
    speaker_delay_s: float = 0.0
