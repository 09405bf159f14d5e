"""Text to sound. One thread feeds a worker, most urgent line first, and keeps recent lines."""

import io
import itertools
import queue
import threading
from collections import OrderedDict
from concurrent.futures import Future
from importlib.util import find_spec

import numpy as np
import soundfile

from speech import models, samples
from speech.errors import SpeechError
from speech.samples import Samples
from speech.speakable import speakable
from speech.worker import Worker

RATE = 22_050
CACHE_SECONDS = 480  # 42 MB; holds a round's fixed lines, and leaves room on a Raspberry Pi
TIMEOUT_S, TIMEOUT_PER_CHARACTER_S = 10.0, 0.1  # less would give up on a busy Raspberry Pi
SILENCE = 0.01  # of the peak; more would clip a soft "f" or "s"
MARGIN_S = 0.03  # kept around the trimmed line
PEAK = 0.85  # headroom for resampling to the speaker's rate
TRIAL_LINE = "Hello."

_STOP, _NOW, _AHEAD = range(3)
_GET_PIPER = "install partyhost[natural] and run `partyhost models install ljspeech`"


class Voice:
    """`choice` is "piper", "pyttsx3", a Piper voice's name, or None for the best there is."""

    def __init__(self, choice: str | None = None) -> None:
        self._name = _piper_voice(choice)
        folder = models.find(self._name) if self._name else None
        self._piper = Worker("Piper", "speech.synthesizers.natural:NaturalVoice", folder)
        self._system = Worker("The system voice", "speech.synthesizers.system:SystemVoice")
        self._trial: Future[tuple[bool, str]] = Future()
        self._lines: OrderedDict[str, Future[Samples]] = OrderedDict()
        self._jobs: queue.PriorityQueue[tuple[int, int, str]] = queue.PriorityQueue()
        self._order = itertools.count()
        self._lock = threading.Lock()
        self._closed = False
        threading.Thread(target=self._run, name="voice", daemon=True).start()

    @property
    def works(self) -> bool:
        """Waits for the trial line."""
        return self._trial.result()[0]

    @property
    def description(self) -> str:
        """Waits for the trial line."""
        return self._trial.result()[1]

    def render(self, text: str, *, ahead: bool = False) -> Future[Samples]:
        """Read-only mono at RATE (empty if there is nothing to say), or a SpeechError.

        Lines rendered `ahead` wait for all others.
        """
        text = speakable(text)
        if text[-1:].isalnum():
            text += "."  # without an ending, Piper can trail off into a mumble
        with self._lock:
            line = self._lines.get(text) or Future()
            if self._closed:
                line = Future()
                line.set_exception(SpeechError("The voice has been closed."))
                return line
            if text not in self._lines:
                line.set_running_or_notify_cancel()  # it is shared, so no one caller may cancel it
                self._lines[text] = line
            self._lines.move_to_end(text)
            if not line.done():
                self._jobs.put((_AHEAD if ahead else _NOW, next(self._order), text))
            return line

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._jobs.put((_STOP, next(self._order), ""))
        self._piper.close()
        self._system.close()

    def _run(self) -> None:
        self._trial.set_result(self._try_out())
        while (job := self._jobs.get())[0] != _STOP:
            text = job[2]
            line = self._lines.get(text)
            if line is None or line.done():  # it was queued twice
                continue
            try:
                sound = self._synthesize(text) if text else np.zeros(0, np.float32)
            except SpeechError as error:
                with self._lock:
                    del self._lines[text]  # so that it is tried again
                line.set_exception(error)
            else:
                self._make_room(len(sound))
                line.set_result(sound)
        for line in self._lines.values():
            if not line.done():
                line.set_exception(SpeechError("The voice has been closed."))

    def _try_out(self) -> tuple[bool, str]:
        advice = f"for a natural voice, {_GET_PIPER}"
        if self._name:
            try:
                self._synthesize(TRIAL_LINE)
                return True, f"Speaking with Piper's {self._name} voice."
            except SpeechError as error:
                self._name, advice = None, str(error).rstrip(".")
        elif _piper_voice(None):
            advice = "`--voice piper` sounds more natural"
        try:
            self._synthesize(TRIAL_LINE)
        except SpeechError:
            return False, f"No voice works, so there are only captions: install espeak-ng, or {_GET_PIPER}."
        return True, f"Speaking with the system voice (pyttsx3); {advice}."

    def _synthesize(self, text: str) -> Samples:
        worker = self._piper if self._name else self._system
        try:
            file = worker.call("speak", text, timeout=TIMEOUT_S + TIMEOUT_PER_CHARACTER_S * len(text))
            return _trimmed(samples.read(io.BytesIO(file), RATE))
        except soundfile.SoundFileError as error:
            raise SpeechError("The voice made no sound.") from error
        finally:
            self._system.stop()  # pyttsx3 is only good for one line per process

    def _make_room(self, needed: int) -> None:
        with self._lock:
            sizes = {text: len(line.result()) for text, line in self._lines.items() if line.done()}
            excess = sum(sizes.values()) + needed - CACHE_SECONDS * RATE
            for text, size in sizes.items():
                if excess <= 0:
                    break
                del self._lines[text]
                excess -= size


def _piper_voice(choice: str | None) -> str | None:
    """The installed Piper voice that `choice` stands for; None means pyttsx3."""
    choices = ("piper", "pyttsx3", *models.VOICES)
    if choice is not None and choice not in choices:
        raise SpeechError(f"There is no voice called {choice!r}: choose from {', '.join(choices)}.")
    if choice == "pyttsx3":
        return None
    if not find_spec("piper"):
        if choice:
            raise SpeechError(f"Piper is not installed: {_GET_PIPER}.")
        return None
    wanted = (choice,) if choice in models.VOICES else models.VOICES
    name = next(filter(models.find, wanted), None)
    if choice and not name:
        raise SpeechError(f"The {wanted[0]} voice is missing: run `partyhost models install {wanted[0]}`.")
    return name


def _trimmed(sound: Samples) -> Samples:
    peak = float(np.abs(sound).max(initial=0))
    if peak < SILENCE:
        raise SpeechError("The voice made no sound.")
    loud = np.flatnonzero(np.abs(sound) > SILENCE * peak)
    margin = int(MARGIN_S * RATE)
    sound = sound[max(0, loud[0] - margin) : loud[-1] + margin] * np.float32(PEAK / peak)
    sound.flags.writeable = False
    return sound
