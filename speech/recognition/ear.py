"""The ear turns sound into the caller's meanings, by way of a `Listener` in a worker."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from speech.audio import samples
from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.errors import SpeechError
from speech.recognition.grammar import EarReport, Grammar, Heard, M
from speech.recognition.loader import ListenerLoader
from speech.worker import Worker

TIMEOUT_S = 30.0  # A shorter wait for one utterance or one grammar would give up on a busy Raspberry Pi.
ECHO_STEP_S = 2 * FRAME / HEARING_RATE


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
        meaning = self._meanings.__getitem__
        heard = [one.with_meanings(meaning) for one in report.heard]
        coming = report.coming.with_meanings(meaning) if report.coming else None
        return EarReport(heard, report.talking, report.interruptible, coming)

    def reset(self, *, new_room: bool = False) -> None:
        """A new stream starts, and any utterance in progress is dropped. A new room has another echo."""
        self._loader.worker().call("reset", new_room, timeout=TIMEOUT_S)

    def hear_file(self, path: Path | str, grammar: Grammar[M]) -> list[Heard[M]]:
        """The recording is heard as the microphone would be, and ignored utterances are listed too."""
        return [heard for sound in self.start_recording(path, 1) for heard in self.feed(sound, grammar).heard]

    def hear_over(
        self, path: Path | str, played: Path | str, grammar: Grammar[M]
    ) -> Iterator[tuple[float, Heard[M]]]:
        """`played` is what the loudspeaker was given meanwhile. Each utterance comes with its time."""
        steps, output = self.start_recording(path, ECHO_STEP_S), _read(played)
        output = np.pad(output, (0, sum(map(len, steps))))
        at = 0
        for sound in steps:
            both, at = np.tile(output[at : at + len(sound), None], 2), at + len(sound)
            yield from ((at / HEARING_RATE, heard) for heard in self.feed(sound, grammar, both).heard)

    def start_recording(self, path: Path | str, step_s: float) -> list[Samples]:
        """Starts a new stream, and returns the recording in pieces to feed to it."""
        sound = np.pad(_read(path), (0, HEARING_RATE))  # Only silence ends the last utterance.
        self.reset(new_room=True)
        step = int(step_s * HEARING_RATE)
        return [sound[at : at + step] for at in range(0, len(sound), step)]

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
