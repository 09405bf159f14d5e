"""An engine says what it can do, and its recognizer turns one utterance into tokens inside a worker."""

from pathlib import Path
from typing import Protocol

from msgspec import Struct

from speech.audio.samples import Samples
from speech.recognition.grammar import Expected
from speech.recognition.phrasebook import Phrasebook, Tokens

# Each recognizer maps its own scores onto this scale of confidence, so that one judge serves them all.
ACT = 0.75
CONFIRM = 0.5


class Engine(Struct, frozen=True):
    name: str
    label: str
    recognizer: str  # This class is built from the engine, and imported late so that it cannot break others.
    takes_loose_phrases: bool = False
    follows: bool = False  # It decodes while people speak. Beside another engine, that is its only say.
    transcribes: bool = False  # It can write down speech that fits no phrase.
    model: Path | None = None  # `lineups` fills this in, unless the model comes with the library.
    must_be_quick: bool = False  # Nobody asked for it by name, so it gives way on a slow machine.


VOSK = Engine("vosk", "Vosk", f"{__name__}.vosk:Vosk", follows=True)
WHISPER = Engine(
    "whisper", "Whisper", f"{__name__}.whisper.recognizer:Whisper", takes_loose_phrases=True, transcribes=True
)
POCKETSPHINX = Engine("pocketsphinx", "PocketSphinx", f"{__name__}.pocketsphinx:Sphinx")
ENGINES = (VOSK, WHISPER, POCKETSPHINX)


class Recognition(Struct, frozen=True):
    tokens: Tokens = ()
    confidence: float = 0.0
    contested: bool = False  # Something else fits nearly as well.
    unfinished: bool = False  # The sound may be the beginning of a phrase.
    rival: Tokens = ()  # These words fit next best, and mean something else.


class Recognizer(Protocol):
    def spell(self, word: str, is_name: bool) -> Tokens | None: ...

    def prepare(self, book: Phrasebook) -> None:
        """Work that would hold up the first `read` is done here."""

    def read(self, sound: Samples, book: Phrasebook) -> Recognition:
        """The result must not depend on what was read before."""


class Follower(Recognizer, Protocol):
    """This is the recognizer of an engine that `follows`."""

    def follow(self, sound: Samples, book: Phrasebook, *, afresh: bool) -> Tokens:
        """The sound goes on from the last call's, and the words so far are returned."""


class Transcript(Struct, frozen=True):
    text: str = ""
    clear: bool = False


class Transcriber(Recognizer, Protocol):
    """This is the recognizer of an engine that `transcribes`."""

    def transcribe(self, sound: Samples, expected: Expected) -> Transcript: ...
