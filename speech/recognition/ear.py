"""The ear turns sound into the caller's meanings, by way of a `Listener` in a worker."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from msgspec.structs import replace

from speech.audio import samples
from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.errors import SpeechError
from speech.recognition.grammar import Grammar, M
from speech.recognition.heard import EarReport
from speech.recognition.loader import ListenerLoader
from speech.worker import Worker

TIMEOUT_S = 30.0  # A shorter wait for one stretch or one grammar would give up on a busy Raspberry Pi.
STEP = (
    2 * FRAME
)  # A recording is fed in steps this short, so that the grammar follows the game as it does live.


class Ear:
    """With no `engine` named, the best that work are used. Only one thread may feed it."""

    def __init__(self, engine: str | None = None, *, vosk_model: Path | None = None) -> None:
        self._loader = ListenerLoader(engine, vosk_model)
        self._sent: tuple[object, object] | None = None  # A restarted process needs its grammar again.
        # The worker gets numbers for meanings, so that it never imports the caller's types. A number is
        # never reused, because a stretch keeps the grammar that it was first read under.
        self._numbers: dict[Hashable, int] = {}
        self._meanings: list[Any] = []

    @property
    def description(self) -> str:
        """This waits for the engines to load, and raises SpeechError if none can."""
        return self._loader.description

    @property
    def transcribes(self) -> bool:
        return any(engine.transcribes for engine in self._loader.engines)

    def worker(self) -> Worker:
        return self._loader.worker()

    def feed(
        self,
        sound: Samples,
        grammar: Grammar[M] | None,
        played: Samples | None = None,
        *,
        behind: bool = False,
    ) -> EarReport[M]:
        """Sound is at HEARING_RATE. `played` has two columns: all the speaker's sound, and its voice.

        A caller that is `behind` has more sound waiting, so talk that fits no phrase is passed over.
        """
        worker = self._loader.worker()
        sent = (worker.start(), grammar)
        if sent != self._sent:
            worker.call("listen", grammar and grammar.with_meanings(self._number), timeout=TIMEOUT_S)
        self._sent = sent
        report: EarReport[Any] = worker.call("feed", sound, played, behind, timeout=TIMEOUT_S)
        return replace(report, heard=[one.with_meanings(self._meanings.__getitem__) for one in report.heard])

    def reset(self, *, new_room: bool = False) -> None:
        """A new stream starts, and any stretch in progress is dropped. A new room has another echo."""
        self._loader.worker().call("reset", new_room, timeout=TIMEOUT_S)

    def start_recording(
        self, path: Path | str, played: Path | str | None = None
    ) -> Iterator[tuple[Samples, Samples | None]]:
        """Starts a new stream, and yields the pieces to feed to it, each with what was played meanwhile."""
        sound = np.pad(_read(path), (0, HEARING_RATE * 3 // 2))  # What follows the last words settles them.
        output = np.tile(np.pad(_read(played), (0, len(sound)))[:, None], 2) if played else None
        self.reset(new_room=True)
        for at in range(0, len(sound), STEP):
            piece = sound[at : at + STEP]
            yield piece, None if output is None else output[at : at + len(piece)]

    def close(self) -> None:
        self._loader.close()

    def _number(self, meaning: Hashable) -> int:
        if meaning not in self._numbers:
            self._numbers[meaning] = len(self._meanings)
            self._meanings.append(meaning)
        return self._numbers[meaning]


def _read(path: Path | str) -> Samples:
    try:
        with Path(path).open("rb") as file:
            return samples.read(file, HEARING_RATE)
    except OSError as error:
        raise SpeechError(f"{path} could not be read ({error.strerror}).") from error
    except soundfile.SoundFileError as error:
        raise SpeechError(f"{path} is not a recording that can be read: try WAV or FLAC.") from error
