"""One thread has a worker render text as sound, most urgent line first, and keeps recent lines."""

import io
import itertools
import queue
import re
import threading
from collections import OrderedDict
from concurrent.futures import Future
from importlib.util import find_spec
from typing import NamedTuple

import numpy as np
import soundfile

from speech import models
from speech.audio import samples
from speech.audio.samples import RATE, Samples
from speech.errors import SpeechError
from speech.synthesis.speakable import speakable
from speech.worker import Worker, WorkerTimeout

__all__ = ["RATE", "Voice"]

CACHE_SECONDS = 300  # These 26 MB hold the lines that come up often, and still suit a Raspberry Pi.
TIMEOUT_S, TIMEOUT_PER_CHARACTER_S = 10.0, 0.1  # Shorter waits would give up on a busy Raspberry Pi.
SILENCE = 0.01  # Trimming at a larger share of the peak would clip a soft "f" or "s".
BEFORE_S, AFTER_S = 0.005, 0.03  # The margin before a trimmed line is short, since every reply waits for it.
PEAK = 0.85  # Resampling to the speaker's rate needs headroom.
TRIAL_LINE = "Hello."
SYSTEM = "pyttsx3"

# A quotation is never cut. The full stop of a title or an initial ends no sentence.
_SENTENCE = re.compile(
    r"\s*((?>“[^”]*”|\b(?:[A-Z]|Mrs?|Ms|Dr|St|Mt|Lt|Sgt|Capt|Prof)\. |.)+?(?:[.!?](?= [A-Z])|$))"
)
_STOP, _NOW, _AHEAD = range(3)
_TRY_PIPER = "`--voice piper` sounds more natural"
_GET_PIPER = "install partyhost[natural] and run `partyhost models install ljspeech`"


class _Request(NamedTuple):
    text: str
    voice: str
    speed: float


class Voice:
    """`choice` is "piper", "pyttsx3", a Piper voice's name, or None for the best there is."""

    def __init__(self, choice: str | None = None) -> None:
        self._name, self._speed = _piper_voice(choice) or SYSTEM, 1.0
        self._workers = {
            name: _piper_worker(name) for name in models.VOICES if find_spec("piper") and models.find(name)
        } | {SYSTEM: Worker("The system voice", "speech.synthesis.engines.pyttsx3:SystemVoice")}
        self.choices = tuple(self._workers)
        self._trial: Future[tuple[bool, str]] = Future()
        self._lines: OrderedDict[_Request, Future[Samples]] = OrderedDict()
        self._jobs: queue.PriorityQueue[tuple[int, int, _Request | None, str]] = queue.PriorityQueue()
        self._forgotten: dict[str, int] = {}
        self._order = itertools.count()
        self._lock = threading.Lock()
        self._closed = self._stuck = False
        threading.Thread(target=self._run, name="voice", daemon=True).start()

    @property
    def works(self) -> bool:
        return self._trial.result()[0]

    @property
    def description(self) -> str:
        works, advice = self._trial.result()
        if not works:
            return f"No voice works, so there are only captions: install espeak-ng, or {_GET_PIPER}."
        if self._name == SYSTEM:
            return f"Speaking with the system voice (pyttsx3); {advice}."
        return f"Speaking with Piper's {self._name} voice."

    def add(self, name: str) -> None:
        """A newly installed Piper voice takes over. Lines go on being rendered while it loads."""
        self._trial.result()
        worker = _piper_worker(name)
        worker.call("speak", TRIAL_LINE, 1.0, timeout=TIMEOUT_S)
        with self._lock:
            self._workers = {name: worker} | self._workers
            self._name, self.choices = name, (name, *self.choices)
            passed: Future[tuple[bool, str]] = Future()
            passed.set_result((True, _TRY_PIPER))
            self._trial = passed
            if self._closed:
                worker.close()

    def tune(self, name: str | None, speed: float) -> None:
        self._name, self._speed = name if name in self.choices else self._name, speed

    def parts(self, text: str) -> list[str]:
        """A line can start once its first sentence is ready. The system's voice costs too much a piece."""
        return [text] if self._name == SYSTEM else _SENTENCE.findall(text) or [text]

    def forget(self, batch: str) -> None:
        """Lines of this batch that were to be rendered ahead, and have not been yet, never will be."""
        self._forgotten[batch] = next(self._order)

    def render(self, text: str, *, ahead: bool = False, batch: str = "") -> Future[Samples]:
        """The sound is shared and read-only, and may be empty. Lines rendered `ahead` wait their turn."""
        text = speakable(text)
        if text[-1:].isalnum():
            text += "."  # Without an ending, Piper can trail off into a mumble.
        request = _Request(text, self._name, self._speed)
        with self._lock:
            line = self._lines.get(request) or Future()
            if self._closed or (self._stuck and not line.done()):
                line = Future()
                line.set_exception(
                    SpeechError(f"The voice {'has been closed' if self._closed else 'is stuck'}.")
                )
                return line
            if request not in self._lines:
                line.set_running_or_notify_cancel()  # The line is shared, so no one caller may cancel it.
                self._lines[request] = line
            self._lines.move_to_end(request)
            if not line.done():
                self._jobs.put((_AHEAD if ahead else _NOW, next(self._order), request, batch))
            return line

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._jobs.put((_STOP, next(self._order), None, ""))
        for worker in self._workers.values():
            worker.close()

    def _run(self) -> None:
        self._trial.set_result(self._try_out())
        while request := (job := self._jobs.get())[2]:
            line = self._lines.get(request)
            if line is None or line.done():  # A line can be queued twice.
                continue
            urgency, number, _, batch = job
            retuned = (request.voice, request.speed) != (self._name, self._speed)
            if urgency == _AHEAD and (retuned or number < self._forgotten.get(batch, 0)):
                continue
            try:
                sound = self._synthesize(request) if request.text else np.zeros(0, np.float32)
            except WorkerTimeout as error:
                self._recover(error)
            except SpeechError as error:
                with self._lock:
                    del self._lines[request]  # A failed line is forgotten, so that it is tried again.
                line.set_exception(error)
            else:
                self._evict(len(sound))
                line.set_result(sound)
        for line in self._lines.values():
            if not line.done():
                line.set_exception(SpeechError("The voice has been closed."))

    def _recover(self, error: WorkerTimeout) -> None:
        """Until a fresh worker answers, lines fail at once, so that captions need not wait for each."""
        with self._lock:
            self._stuck = True
            waiting = [self._lines.pop(key) for key, line in list(self._lines.items()) if not line.done()]
        for line in waiting:
            line.set_exception(error)
        while self._stuck:
            try:
                self._synthesize(_Request(TRIAL_LINE, self._name, 1.0))
                self._stuck = False
            except SpeechError as failure:
                self._stuck = isinstance(failure, WorkerTimeout)

    def _try_out(self) -> tuple[bool, str]:
        """The result says whether any voice works, and what to tell someone who has the system's."""
        has_piper = len(self.choices) > 1
        advice = _TRY_PIPER if has_piper else f"for a natural voice, {_GET_PIPER}"
        for name in dict.fromkeys([self._name, SYSTEM]):
            try:
                self._synthesize(_Request(TRIAL_LINE, name, 1.0))
                return True, advice
            except SpeechError as error:
                self.choices = tuple(choice for choice in self.choices if choice != name)
                self._name, advice = SYSTEM, str(error).rstrip(".")
        return False, advice

    def _synthesize(self, request: _Request) -> Samples:
        # The voice may have failed its trial since.
        name = request.voice if request.voice in self.choices else SYSTEM
        for other in self._workers.keys() - {name}:
            self._workers[other].stop()  # Only one voice is kept in memory.
        timeout = TIMEOUT_S + TIMEOUT_PER_CHARACTER_S * len(request.text)
        try:
            file = self._workers[name].call("speak", request.text, request.speed, timeout=timeout)
            return _trimmed(samples.read(io.BytesIO(file), RATE))
        except soundfile.SoundFileError as error:
            raise SpeechError("The voice made no sound.") from error
        finally:
            self._workers[SYSTEM].stop()  # A pyttsx3 process is only good for one line.

    def _evict(self, needed: int) -> None:
        with self._lock:
            sizes = {request: len(line.result()) for request, line in self._lines.items() if line.done()}
            excess = sum(sizes.values()) + needed - CACHE_SECONDS * RATE
            for request, size in sizes.items():
                if excess <= 0:
                    break
                del self._lines[request]
                excess -= size


def _piper_worker(name: str) -> Worker:
    return Worker("Piper", "speech.synthesis.engines.piper:NaturalVoice", models.find(name))


def _piper_voice(choice: str | None) -> str | None:
    """None means that pyttsx3 speaks."""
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
    start, end = max(0, loud[0] - int(BEFORE_S * RATE)), loud[-1] + int(AFTER_S * RATE)
    sound = sound[start:end] * np.float32(PEAK / peak)
    sound.flags.writeable = False
    return sound
