"""One thread has a worker render text as sound, most urgent line first, and keeps recent lines."""

import io
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from speech import models
from speech.audio import samples
from speech.audio.samples import RATE, Samples
from speech.errors import SpeechError
from speech.synthesis import trial
from speech.synthesis.disk_cache import DiskCache
from speech.synthesis.engines import ENGINES, SYSTEM, is_installed, worker_for
from speech.synthesis.parts import parts_of, words_of
from speech.synthesis.render_queue import RenderQueue
from speech.synthesis.reusable import Reusable
from speech.worker import Worker, WorkerTimeout

CACHE_SECONDS = 300  # These 26 MB hold the lines that come up often, and still suit a Raspberry Pi.
TIMEOUT_S, TIMEOUT_PER_CHARACTER_S = 10.0, 0.1  # Shorter waits would give up on a busy Raspberry Pi.
SILENCE = 0.01  # Trimming at a larger share of the peak would clip a soft "f" or "s".
BEFORE_S, AFTER_S = 0.005, 0.03  # The margin before a trimmed line is short, since every reply waits for it.
PEAK = 0.85  # Resampling to the speaker's rate needs headroom.
TRIAL_LINE = "Hello."
POLL_S = 0.02  # An urgent line waits this long for a slow voice to give up another.
# Answers that may never be wanted wait until the ear has looked at what was said, but not for ever.
EAR_BUSY_S, MOST_HELD_S = 1.0, 4.0
SLOW_PATIENCE = 6  # A slow voice may take this many times as long before it counts as stuck.

_TRY_PIPER = "`--voice piper` sounds more natural"
_GET_PIPER = "install partyhost[natural] and run `partyhost models install ljspeech`"


class _Request(NamedTuple):
    text: str
    voice: str
    speed: float


class _Overtaken(Exception):
    """A more urgent line has come."""


class Voice:
    """`choice` is "piper", a name in ENGINES, or None for the best that the machine can keep up with.

    It starts with the voice called `resume` if that is installed. A slow voice keeps lines in `cache`.
    """

    def __init__(self, choice: str | None = None, *, resume: str = "", cache: Path | None = None) -> None:
        _require(choice)
        self._choice, self._kokoro_keeps_up = choice, trial.has_passed()
        self._workers = {name: worker_for(name) for name in ENGINES if is_installed(name)}
        self.choices = tuple(self._workers)
        self.name, self._speed = resume if resume in self.choices else self.best, 1.0
        self._disk = DiskCache(cache) if cache else None
        self._trial: Future[tuple[bool, str]] = Future()
        self._lines: OrderedDict[_Request, Future[Samples]] = OrderedDict()
        self._reusable: set[_Request] = set()
        self._queue = RenderQueue[_Request]()
        self._lock = threading.Condition()
        self._closed = self._stuck = False
        self._ear_busy_until = 0.0
        threading.Thread(target=self._run, name="voice", daemon=True).start()

    @property
    def works(self) -> bool:
        return self._trial.result()[0]

    @property
    def best(self) -> str:
        """The voice that was asked for comes first, and Kokoro unasked only after its trial."""
        is_warm = self._kokoro_keeps_up and self._choice is None
        wanted = (self._choice or "", models.KOKORO if is_warm else "", *models.VOICES)
        return next((name for name in wanted if name in self.choices), SYSTEM)

    @property
    def is_slow(self) -> bool:
        return ENGINES[self.name].is_slow

    @property
    def description(self) -> str:
        works, advice = self._trial.result()
        if not works:
            return f"No voice works, so there are only captions: install espeak-ng, or {_GET_PIPER}."
        if self.name == SYSTEM and not advice:
            has_piper = any(name in self.choices for name in models.VOICES)
            advice = _TRY_PIPER if has_piper else f"for a natural voice, {_GET_PIPER}"
        return f"Speaking with {ENGINES[self.name].title}{advice and '; '}{advice}."

    def add(self, name: str, *, asked_for: bool = False) -> None:
        """A newly installed voice can be chosen once it has spoken. Lines go on being rendered meanwhile."""
        works, _ = self._trial.result()
        with closing(worker_for(name)) as worker:
            worker.call("speak", TRIAL_LINE, 1.0, timeout=SLOW_PATIENCE * TIMEOUT_S)
        with self._lock:
            if self._closed:
                return
            self._workers = {name: worker_for(name)} | self._workers
            self.choices = tuple(one for one in ENGINES if one == name or one in self.choices)
            self._choice, self.name = name if asked_for else self._choice, self.name if works else name
            passed: Future[tuple[bool, str]] = Future()
            passed.set_result((True, ""))
            self._trial = passed

    def try_kokoro(self, install: Callable[[], object]) -> None:
        """This takes a while, and may make Kokoro the best voice. It never changes the one that speaks."""
        if self._choice is None and trial.is_due() and self.works and trial.run(install):
            if models.KOKORO not in self.choices:
                self.add(models.KOKORO)
            self._kokoro_keeps_up = True

    def tune(self, name: str | None, speed: float) -> None:
        self.name, self._speed = name if name and name in self.choices else self.name, speed

    def parts(self, text: str) -> list[str]:
        return parts_of(text, self.name)

    def forget(self, batch: str) -> None:
        """Lines of this batch that have not been rendered yet never will be."""
        with self._lock:
            self._queue.forget(batch)

    def note_talk(self) -> None:
        self._ear_busy_until = time.monotonic() + EAR_BUSY_S

    def stock(self, text: str) -> None:
        """A line that is seldom wanted is rendered last, and is not brought from the disk into memory."""
        if not ((disk := self._disk_for(text)) and disk.has(repr(self._request(text)))):
            self.render(text, ahead=True, batch="answers")

    def render(self, text: str, *, ahead: bool = False, batch: str = "") -> Future[Samples]:
        """The sound is shared and read-only, and may be empty. Lines rendered `ahead` wait their turn."""
        request, disk = self._request(text), self._disk_for(text)
        known = self._lines.get(request)
        kept = disk.get(repr(request)) if disk and not (known and known.done()) else None
        with self._lock:
            line = self._lines.get(request) or Future()
            if self._closed or (self._stuck and not line.done() and kept is None):
                line = Future()
                line.set_exception(
                    SpeechError(f"The voice {'has been closed' if self._closed else 'is stuck'}.")
                )
                return line
            if request not in self._lines:
                line.set_running_or_notify_cancel()  # The line is shared, so no one caller may cancel it.
                self._lines[request] = line
            self._lines.move_to_end(request)
            if kept is not None:
                self._finish(request, kept)
            elif not line.done():
                self._reusable |= {request} if disk else set()
                self._queue.add(request, batch, ahead=ahead)
                self._lock.notify()
            return line

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._lock.notify()
        for worker in self._workers.values():
            worker.close()

    def _request(self, text: str) -> _Request:
        return _Request(words_of(text), self.name, self._speed)

    def _disk_for(self, text: str) -> DiskCache | None:
        return self._disk if self.is_slow and isinstance(text, Reusable) else None

    def _run(self) -> None:
        self._trial.set_result(self._try_out())
        while request := self._next():
            try:
                sound = (
                    self._synthesize(request, may_give_up=True) if request.text else np.zeros(0, np.float32)
                )
            except _Overtaken:
                continue
            except WorkerTimeout as error:
                self._recover(error)
            except SpeechError as error:
                self._fail([request], error)
            else:
                self._finish(request, sound)
                # A stand-in's sound must not be kept under the name of the voice that failed.
                if self._disk and request in self._reusable and request.voice in self.choices:
                    self._disk.put(repr(request), sound)
                self._reusable.discard(request)
        self._fail(self._lines, SpeechError("The voice has been closed."))

    def _next(self) -> _Request | None:
        """A line stays in the queue until it is done, so one that is given up keeps its place."""
        held_until = time.monotonic() + MOST_HELD_S
        with self._lock:
            while not self._closed:
                held_s = min(held_until, self._ear_busy_until) - time.monotonic()
                if (request := self._queue.first()) is None:
                    self._lock.wait()
                    held_until = time.monotonic() + MOST_HELD_S
                elif held_s > 0 and self._queue.is_spare(request):
                    self._lock.wait(held_s)
                elif self._queue.is_needed_now(request) or request[1:] == (self.name, self._speed):
                    return request
                else:
                    self._queue.remove(request)
            return None

    def _finish(self, request: _Request, sound: Samples) -> None:
        with self._lock:
            self._queue.remove(request)
            if (line := self._lines.get(request)) and not line.done():
                self._evict(len(sound))
                line.set_result(sound)

    def _fail(self, requests: Iterable[_Request], error: SpeechError) -> None:
        """A failed line is forgotten, so that it is tried again."""
        with self._lock:
            for request in list(requests):
                self._queue.remove(request)
                if (line := self._lines.get(request)) and not line.done():
                    self._lines.pop(request).set_exception(error)

    def _recover(self, error: WorkerTimeout) -> None:
        """Until a fresh worker answers, lines fail at once, so that captions need not wait for each."""
        with self._lock:
            self._stuck = True
            self._fail(self._lines, error)
        while self._stuck:
            try:
                self._synthesize(_Request(TRIAL_LINE, self.name, 1.0))
                self._stuck = False
            except SpeechError as failure:
                self._stuck = isinstance(failure, WorkerTimeout)

    def _try_out(self) -> tuple[bool, str]:
        """The result says whether any voice works, and what was wrong with a better one."""
        problem = ""
        while self.name in self.choices:
            name = self.name
            try:
                self._synthesize(_Request(TRIAL_LINE, name, 1.0))
                return True, problem
            except SpeechError as error:
                self.choices = tuple(choice for choice in self.choices if choice != name)
                self.name, problem = self.best, str(error).rstrip(".")
        return False, problem

    def _synthesize(self, request: _Request, *, may_give_up: bool = False) -> Samples:
        # The voice may have failed its trial since.
        name = request.voice if request.voice in self.choices else self.name
        for other in self._workers.keys() - {name}:
            self._workers[other].stop()  # Only one voice is kept in memory.
        worker, timeout = self._workers[name], TIMEOUT_S + TIMEOUT_PER_CHARACTER_S * len(request.text)
        try:
            if ENGINES[name].is_slow:
                file = self._speak_slowly(worker, request, timeout, may_give_up=may_give_up)
            else:
                file = worker.call("speak", request.text, request.speed, timeout=timeout)
            return _trimmed(samples.read(io.BytesIO(file), RATE))
        except soundfile.SoundFileError as error:
            raise SpeechError("The voice made no sound.") from error
        finally:
            self._workers[SYSTEM].stop()  # A pyttsx3 process is only good for one line.

    def _speak_slowly(self, worker: Worker, request: _Request, timeout: float, *, may_give_up: bool) -> bytes:
        worker.call("begin", request.text, request.speed, timeout=timeout)
        for _ in range(int(SLOW_PATIENCE * timeout / POLL_S)):
            if (file := worker.call("collect", POLL_S, timeout=timeout)) is not None:
                return bytes(file)
            with self._lock:
                if may_give_up and self._queue.is_overtaken(request):
                    raise _Overtaken
        worker.stop()
        raise WorkerTimeout("The voice failed (it took too long).")

    def _evict(self, needed: int) -> None:
        with self._lock:
            sizes = {request: len(line.result()) for request, line in self._lines.items() if line.done()}
            excess = sum(sizes.values()) + needed - CACHE_SECONDS * RATE
            for request, size in sizes.items():
                if excess <= 0:
                    break
                del self._lines[request]
                excess -= size


def _require(choice: str | None) -> None:
    choices = ("piper", *ENGINES)
    if choice is None or choice == SYSTEM:
        return
    if choice not in choices:
        raise SpeechError(f"There is no voice called {choice!r}: choose from {', '.join(choices)}.")
    if not find_spec("piper"):
        wanted = "Kokoro needs Piper, which" if choice == models.KOKORO else "Piper"
        raise SpeechError(f"{wanted} is not installed: {_GET_PIPER}.")
    names = models.VOICES if choice == "piper" else (choice,)
    if not any(map(is_installed, names)):
        raise SpeechError(f"The {names[0]} voice is missing: run `partyhost models install {names[0]}`.")


def _trimmed(sound: Samples) -> Samples:
    peak = float(np.abs(sound).max(initial=0))
    if peak < SILENCE:
        raise SpeechError("The voice made no sound.")
    loud = np.flatnonzero(np.abs(sound) > SILENCE * peak)
    start, end = max(0, loud[0] - int(BEFORE_S * RATE)), loud[-1] + int(AFTER_S * RATE)
    sound = sound[start:end] * np.float32(PEAK / peak)
    sound.flags.writeable = False
    return sound
