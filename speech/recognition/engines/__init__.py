"""An engine says what it can do, and its recognizer proposes readings of a stretch, inside a worker."""

from pathlib import Path
from typing import Protocol

from msgspec import Struct

from speech.audio.samples import Samples
from speech.language.trigrams import Expected
from speech.recognition.phrasebook import Phrasebook, Tokens


class Engine(Struct, frozen=True):
    name: str
    label: str
    recognizer: str  # This class is built from the engine, and imported late so that it cannot break others.
    takes_loose_phrases: bool = False
    transcribes: bool = False  # It can write down speech that fits no phrase.
    model: Path | None = None  # `lineups` fills this in, unless the model comes with the library.
    must_be_quick: bool = False  # Nobody asked for it by name, so it gives way on a slow machine.


VOSK = Engine("vosk", "Vosk", f"{__name__}.vosk:Vosk")
WHISPER = Engine(
    "whisper", "Whisper", f"{__name__}.whisper.recognizer:Whisper", takes_loose_phrases=True, transcribes=True
)
POCKETSPHINX = Engine("pocketsphinx", "PocketSphinx", f"{__name__}.pocketsphinx:Sphinx")
ENGINES = (VOSK, WHISPER, POCKETSPHINX)


class Reading(Struct, frozen=True):
    """The figures are in nats. `shortfall` is how much better the sound fits when any words are allowed."""

    tokens: Tokens
    log_probability: float
    shortfall: float


class Recognizer(Protocol):
    def spell(self, word: str, is_name: bool) -> Tokens | None: ...

    def prepare(self, book: Phrasebook[int]) -> None:
        """Work that would hold up the first `read` is done here."""

    def read(self, sound: Samples, book: Phrasebook[int]) -> list[Reading]:
        """Returns the n-best, which need not be whole phrases. They must not depend on earlier sounds."""


class Transcript(Struct, frozen=True):
    text: str = ""
    log_probability: float = 0.0  # This is the mean of its tokens'.


class Transcriber(Recognizer, Protocol):
    """This is the recognizer of an engine that `transcribes`."""

    def transcribe(self, sound: Samples, expected: Expected) -> Transcript: ...
