"""The live voice and ear. The host and the table take turns: nothing is heard while a line is audible.

Three threads do the work, so that no caller waits: one keeps the devices open and reports, one plays
lines in order, and one carries the microphone's sound to the ear. Callbacks come from these threads.
"""

import contextlib
import logging
import queue
import re
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np
import soxr
from msgspec import Struct

from speech import devices
from speech.ear import Ear
from speech.errors import SpeechError
from speech.grammar import Grammar, Heard
from speech.samples import HEARING_RATE, Samples, limited
from speech.speakable import speakable
from speech.status import Status
from speech.voice import RATE, Voice

DEAF_S = 0.03  # after a line; longer clips a prompt answer. The listener drops the echo that is left
# A line waits this long for someone who has begun to speak. Shorter cuts a move off, longer drags.
YIELD_S = 3.0
IMPATIENT_S = 15.0  # after waiting in vain the table is just chatting, and lines stop waiting for a while
RETRY_S = 2.0  # for a lost device or a failed recognizer
RESCAN_S = 20.0  # finding a newly plugged device means briefly closing the other one
TICK_S = 0.01

NO_SPEAKER = "No speaker was found, so there are only captions: connect one and it will be used."
NO_MICROPHONE = "No microphone was found, so play by tapping: connect one and it will be used."
ONLY_ZEROS = (
    "The microphone delivers only silence: unmute it, and on macOS allow your terminal to use it under "
    "Privacy & Security."
)


class _Line(Struct, eq=False):
    text: str
    sound: Future[Samples]
    done: Callable[[bool], None]
    volume: float
    due: float | None = None  # when it could first have been played
    playing: bool = False


class Room:
    def __init__(
        self,
        voice_choice: str | None,
        engine: str | None,
        *,
        on_heard: Callable[[Grammar, Heard], None],
        on_status: Callable[[Status], None],
    ) -> None:
        self._ear = Ear(engine)  # first: it starts nothing that a bad voice choice would leave running
        self._voice = Voice(voice_choice)
        self._on_heard, self._on_status = on_heard, on_status
        self._speaker, self._microphone = devices.Speaker(), devices.Microphone()
        self._grammar: Grammar | None = None
        self._lines: deque[_Line] = deque()
        self._lock = threading.RLock()  # over the lines and the speaker's playing of them
        self._volume = 1.0
        self._talking = False
        self._own_words: tuple[str, ...] = ()
        self._patient_from = 0.0
        self._ear_note, self._ear_works = "", False
        self._ear_tried, self._ready, self._closed = threading.Event(), threading.Event(), threading.Event()
        jobs = (self._keep_devices, self._speak, self._hear)
        self._threads = [threading.Thread(target=job, name=job.__name__, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def prepare(self, text: str) -> None:
        """Render a line that may be wanted soon."""
        self._voice.render(text, ahead=True)

    def say(self, text: str, done: Callable[[bool], None]) -> None:
        """Queue a line. `done` is told, once, whether it was spoken."""
        line = _Line(text, self._voice.render(text), done, self._volume)
        with self._lock:
            self._lines.append(line)

    def chime(self, samples: Samples) -> None:
        """Play a sound at RATE over whatever is playing. The ear stays open."""
        if self._speaker.alive:
            self._speaker.chime(samples * np.float32(self._volume), RATE)

    def tune(self, voice: str | None, speed: float, volume: float) -> None:
        """From the next line on. A voice that is not in `Status.voices` leaves the current one."""
        self._voice.tune(voice, speed)
        self._volume = volume

    def hush(self) -> None:
        """Stop talking and forget the queued lines, without calling their `done`."""
        with self._lock:
            self._lines.clear()
            self._speaker.hush()

    def listen(self, grammar: Grammar | None) -> None:
        """An utterance is judged by the grammar in force when it ends."""
        self._grammar = grammar

    def close(self) -> None:
        self._closed.set()
        self.hush()
        self._voice.close()
        self._ear.close()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(RETRY_S)

    def _keep_devices(self) -> None:
        _ = self._voice.works  # waits for its trial line
        self._ear_tried.wait()  # models first, or sound would pile up behind them
        if self._closed.is_set():
            return
        try:
            self._speaker.open()
            self._microphone.open()
        except SpeechError as error:
            self._ready.set()
            _tell(self._on_status, Status(notes=(str(error),), ready=True))
            return
        self._ready.set()
        reported, tried, scanned = None, time.monotonic(), time.monotonic()
        while not self._closed.wait(5 * TICK_S):
            if (status := self._status()) != reported:
                _tell(self._on_status, reported := status)
            now = time.monotonic()
            lost = [device for device in (self._speaker, self._microphone) if not device.alive]
            if lost and now - tried > RETRY_S:
                tried = now
                if len(lost) == 2 or (now - scanned > RESCAN_S and not self._lines and not self._talking):
                    scanned = now
                    self._reopen_all()
                else:
                    lost[0].open()
        self._speaker.close()
        self._microphone.close()

    def _reopen_all(self) -> None:
        self._speaker.close()
        self._microphone.close()
        devices.rescan()
        self._speaker.open()
        self._microphone.open()

    def _status(self) -> Status:
        speaker, microphone = self._speaker.alive, self._microphone.alive
        zeros = microphone and self._microphone.only_zeros
        problems = {NO_SPEAKER: not speaker, NO_MICROPHONE: not microphone, ONLY_ZEROS: zeros}
        return Status(
            speaker=speaker and self._voice.works,
            microphone=microphone and self._ear_works and not zeros,
            talking=self._talking,
            notes=(self._voice.description, self._ear_note, *filter(problems.get, problems)),
            ready=True,
            voices=self._voice.choices,
        )

    def _speak(self) -> None:
        while not self._closed.wait(TICK_S):
            with self._lock:
                if not self._lines or not self._ready.is_set():
                    continue
                if (spoken := self._advance(self._lines[0])) is None:
                    continue
                line = self._lines.popleft()
            _tell(line.done, spoken)

    def _advance(self, line: _Line) -> bool | None:
        """Whether the line was spoken, or None while that is still open."""
        if not self._speaker.alive:
            self._speaker.hush()
            return False
        if line.playing:
            if self._speaker.busy:
                return None
            self._own_words = self._own_words[-1:]
            return True
        if not line.sound.done():
            return None
        if line.sound.exception() or not len(line.sound.result()):
            return False
        now = time.monotonic()
        line.due = line.due or now
        if self._talking and self._grammar and now >= self._patient_from:
            if now - line.due < YIELD_S:
                return None
            self._patient_from = now + IMPATIENT_S
        self._speaker.play(limited(line.sound.result() * np.float32(line.volume)), RATE)
        # Until it is over, a hush could make any of them the last.
        self._own_words = tuple(re.findall(r"[\w']+", speakable(line.text).lower()))
        line.playing = True
        return None

    def _hear(self) -> None:
        while not self._closed.is_set():
            try:
                self._ear_note, self._ear_works = self._ear.description, True
                self._ear_tried.set()
                self._carry_sound()
            except SpeechError as error:
                self._ear_note = f"{str(error).rstrip('.')}, so play by tapping until it is back."
                self._ear_works = self._talking = False
                self._ear_tried.set()
                self._closed.wait(RETRY_S)
                with contextlib.suppress(queue.Empty):  # what was said meanwhile is stale
                    while True:
                        self._microphone.blocks.get_nowait()

    def _carry_sound(self) -> None:
        expected, own_voice = -1, False
        while not self._closed.is_set():
            try:
                block = self._microphone.blocks.get(timeout=25 * TICK_S)
            except queue.Empty:
                self._talking = False
                continue
            if self._speaker.sounded(block.start - DEAF_S, block.end):
                own_voice, self._talking = True, False
                continue
            if block.number != expected:  # half an utterance could be the wrong move
                self._ear.reset(self._own_words if own_voice else ())
                resampler = soxr.ResampleStream(block.rate, HEARING_RATE, 1)
            expected, own_voice, grammar = block.number + 1, False, self._grammar
            utterances, talking = self._ear.feed(resampler.resample_chunk(block.sound), grammar)
            for heard in utterances:
                _tell(self._on_heard, grammar, heard)
            self._talking = talking  # only now, so that a waiting line can still be hushed by the move


def _tell(callback: Callable[..., None], *news: object) -> None:
    """A caller's bug must not leave the room mute or deaf for the rest of the evening."""
    try:
        callback(*news)
    except Exception:
        logging.getLogger(__name__).exception("A speech callback failed")
