"""The ear turns sound into the caller's meanings, by way of a `Listener` in a worker."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from speech.audio import samples
from speech.audio.samples import HEARING_RATE, Samples
from speech.errors import SpeechError
from speech.recognition.grammar import EarReport, Grammar, Heard, M
from speech.recognition.loader import ListenerLoader
from speech.worker import Worker

TIMEOUT_S = 30.0  # A shorter wait for one utterance or one grammar would give up on a busy Raspberry Pi.


class Ear:
    """With no `engine` named, the best that work are used. Only one thread may feed it."""

    def __init__(self, engine: str | None = None, *, vosk_model: Path | None = None) -> None:
        self._loader = ListenerLoader(engine, vosk_model)
        self._sent: tuple[object, object] | None = None  # A restarted process needs its grammar again.
        # The worker gets numbers for meanings, so that it never imports the caller's types. A number is
        # never reused, because a turn may be reopened under an earlier grammar.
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

    def feed(self, sound: Samples, grammar: Grammar[M] | None, played: Samples | None = None) -> EarReport[M]:
        """Sound is at HEARING_RATE. `played` has two columns: all the speaker's sound, and its voice."""
        worker = self._loader.worker()
        sent = (worker.start(), grammar)
        if sent != self._sent:
            worker.call("listen", grammar and grammar.with_meanings(self._number), timeout=TIMEOUT_S)
        self._sent = sent
        report: EarReport[int] = worker.call("feed", sound, played, timeout=TIMEOUT_S)
        heard = [one.with_meanings(lambda number: self._meanings[number]) for one in report.heard]
        return EarReport(heard, report.talking, report.interruptible)

    def reset(self) -> None:
        """A new stream starts, and any utterance in progress is dropped."""
        self._loader.worker().call("reset", timeout=TIMEOUT_S)

    def hear_file(self, path: Path | str, grammar: Grammar[M]) -> list[Heard[M]]:
        """The recording is heard as the microphone would be, and ignored utterances are listed too."""
        return [heard for sound in self.start_recording(path, 1) for heard in self.feed(sound, grammar).heard]

    def start_recording(self, path: Path | str, step_s: float) -> list[Samples]:
        """Starts a new stream, and returns the recording in pieces to feed to it."""
        try:
            with Path(path).open("rb") as file:
                sound = samples.read(file, HEARING_RATE)
        except OSError as error:
            raise SpeechError(f"{path} could not be read ({error.strerror}).") from error
        except soundfile.SoundFileError as error:
            raise SpeechError(f"{path} is not a recording that can be read: try WAV or FLAC.") from error
        self.reset()
        sound = np.pad(sound, (0, HEARING_RATE))  # Only silence ends the last utterance.
        step = int(step_s * HEARING_RATE)
        return [sound[at : at + step] for at in range(0, len(sound), step)]

    def close(self) -> None:
        self._loader.close()

    def _number(self, meaning: Hashable) -> int:
        if meaning not in self._numbers:
            self._numbers[meaning] = len(self._meanings)
            self._meanings.append(meaning)
        return self._numbers[meaning]
