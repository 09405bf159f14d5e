"""The voice and the ear run on real devices. People can talk over the host where its echo is removed.

Three threads do the work, so that no caller waits: one keeps the devices open and reports, one plays
lines in order, and one carries the microphone's sound to the ear. Callbacks come from these threads.
"""

import contextlib
import logging
import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import soxr

from speech.audio.device_pair import DevicePair
from speech.audio.playback_queue import PlaybackQueue, QueuedSound
from speech.audio.samples import HEARING_RATE, RATE, Samples
from speech.errors import SpeechError
from speech.language.embedder import Embedder
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.recognition.heard import EarReport
from speech.status import SpeechStatus
from speech.synthesis.voice import Voice

EAR_RETRY_S = 2.0
TICK_S = 0.01
BEHIND_S = 1.0  # With this much sound waiting, the ear passes over what is least likely to be a move.
SWITCH_S = 0.001  # By default each step of a reply waits five times as long behind a busy thread.
IDLE_POLL_S = 0.09  # In a silence, waking up costs more than listening does.
RESAMPLING = "LQ"  # The better qualities hold sound back for longer.

NO_SPEAKER = "No speaker was found, so there are only captions: connect one and it will be used."
NO_MICROPHONE = "No microphone was found, so play by tapping: connect one and it will be used."
ONLY_ZEROS = (
    "The microphone delivers only silence: unmute it, and on macOS allow your terminal to use it under "
    "Privacy & Security."
)


class LiveSpeech:
    def __init__(
        self,
        voice_choice: str | None,
        engine: str | None,
        *,
        on_report: Callable[[EarReport[Any]], None],
        on_status: Callable[[SpeechStatus], None],
        speaker: str | None = None,
        microphone: str | None = None,
    ) -> None:
        sys.setswitchinterval(SWITCH_S)
        # The ear is first, as a bad voice choice must leave nothing running.
        self._ear = Ear(engine)
        self.embedder = Embedder(lambda: self._ear.worker())
        self._voice = Voice(voice_choice)
        self._on_report, self._on_status = on_report, on_status
        self.devices = DevicePair(speaker, microphone)
        self._speaker, self._microphone = self.devices.speaker, self.devices.microphone
        self._next_ears: queue.SimpleQueue[Ear] = queue.SimpleQueue()
        self._playback = PlaybackQueue(self._speaker)
        self._grammar: Grammar[Any] | None = None
        self._volume = 1.0
        self._talking = self._interruptible = False
        self._ear_notes: tuple[str, ...] = ()
        self._ear_works = self._transcribes = False
        self._ear_tried, self._ready, self._closed = threading.Event(), threading.Event(), threading.Event()
        jobs = (self._keep_devices, self._speak, self._hear)
        self._threads = [threading.Thread(target=job, name=job.__name__, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def prepare(self, text: str, batch: str) -> None:
        """A line that may be wanted soon is rendered ahead, unless its batch is forgotten first."""
        for part in self._voice.parts(text):
            self._voice.render(part, ahead=True, batch=batch)

    def prepare_first(self, text: str) -> None:
        """The start of a line that is about to be wanted goes before all that is rendered ahead."""
        self._voice.render(self._voice.parts(text)[0])

    def forget(self, batch: str) -> None:
        self._voice.forget(batch)

    def say(self, text: str, done: Callable[[bool], None]) -> None:
        """`done` is told, once, whether the line was spoken."""
        *first, last = map(self._voice.render, self._voice.parts(text))
        for sound in first:
            self._playback.add(QueuedSound(sound, self._volume, lambda _: None))
        self._playback.add(QueuedSound(last, self._volume, done))

    def chime(self, samples: Samples) -> None:
        """The sound, at RATE, is mixed over whatever is playing, and the ear stays open."""
        if self._speaker.alive:
            self._speaker.chime(samples * np.float32(self._volume), RATE)

    def tune(self, voice: str | None, speed: float, volume: float) -> None:
        self._voice.tune(voice, speed)
        self._volume = volume

    def use_voice(self, name: str) -> None:
        """This waits for a newly installed voice to load, and raises SpeechError if it cannot."""
        self._voice.add(name)

    def use_engine(self, engine: str | None) -> None:
        """This waits for the ear that the models now allow, and raises SpeechError if it cannot load."""
        ear = Ear(engine)
        _ = ear.description
        self._next_ears.put(ear)

    def hush(self) -> None:
        """The queued lines are forgotten too, and their `done` is never called."""
        self._playback.clear()

    def listen(self, grammar: Grammar[Any] | None) -> None:
        """A stretch is read under the grammar in force when it ends."""
        self._grammar = grammar

    def close(self) -> None:
        self._closed.set()
        self.hush()
        self._voice.close()
        self._ear.close()
        while not self._next_ears.empty():
            self._next_ears.get().close()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(EAR_RETRY_S)

    def _keep_devices(self) -> None:
        _ = self._voice.works  # Asking waits for the voice's trial line.
        self._ear_tried.wait()  # Sound would pile up if the devices opened before the models loaded.
        if self._closed.is_set():
            return
        try:
            self.devices.open()
        except SpeechError as error:
            self._ready.set()
            _call_back(self._on_status, SpeechStatus(notes=(str(error),), ready=True))
            return
        self._ready.set()
        reported = None
        while not self._closed.wait(5 * TICK_S):
            if (status := self._status()) != reported:
                _call_back(self._on_status, reported := status)
            self.devices.maintain(quiet=self._playback.idle and not self._talking)
        self.devices.close()

    def _status(self) -> SpeechStatus:
        speaker, microphone = self._speaker.alive, self._microphone.alive
        zeros = microphone and self._microphone.only_zeros
        problems = {NO_SPEAKER: not speaker, NO_MICROPHONE: not microphone, ONLY_ZEROS: zeros}
        return SpeechStatus(
            speaker=speaker and self._voice.works,
            microphone=microphone and self._ear_works and not zeros,
            transcribes=self._transcribes,
            talking=self._talking,
            notes=(self._voice.description, *self._ear_notes, *filter(problems.get, problems)),
            ready=True,
            interruptible=self._interruptible,
            voices=self._voice.choices,
        )

    def _speak(self) -> None:
        while not self._closed.wait(0 if self._playback.idle else TICK_S):
            self._playback.has_lines.wait(25 * TICK_S)
            talking = self._talking and self._grammar is not None
            if self._ready.is_set() and (over := self._playback.advance(time.monotonic(), talking)):
                _call_back(over[0].done, over[1])

    def _hear(self) -> None:
        while not self._closed.is_set():
            if not self._next_ears.empty():
                old, self._ear = self._ear, self._next_ears.get()
                old.close()
            try:
                self._transcribes = self._ear.transcribes
                understanding = [self.embedder.description] if self._transcribes else []
                self._ear_notes, self._ear_works = (self._ear.description, *understanding), True
                self._ear_tried.set()
                self._carry_sound()
            except SpeechError as error:
                self._ear_notes = (f"{str(error).rstrip('.')}, so play by tapping until it is back.",)
                self._ear_works = self._talking = False
                self._ear_tried.set()
                self._closed.wait(EAR_RETRY_S)
                with contextlib.suppress(queue.Empty):  # What was said meanwhile is stale.
                    while True:
                        self._microphone.blocks.get_nowait()

    def _carry_sound(self) -> None:
        expected, speaker_rate = -1, 0
        while not self._closed.is_set() and (self._next_ears.empty() or self._talking):
            if self._microphone.blocks.empty() and self._playback.idle and not self._talking:
                self._playback.has_lines.wait(IDLE_POLL_S)
            try:
                block = self._microphone.blocks.get(timeout=25 * TICK_S)
            except queue.Empty:
                self._talking = False
                continue
            if block.number != expected:  # Half a stretch could be the wrong move.
                self._ear.reset()
                heard_stream = soxr.ResampleStream(block.rate, HEARING_RATE, 1, quality=RESAMPLING)
            if speaker_rate != (speaker_rate := self._speaker.rate or HEARING_RATE):
                played_stream = soxr.ResampleStream(speaker_rate, HEARING_RATE, 2, quality=RESAMPLING)
            expected, grammar = block.number + 1, self._grammar
            sound = heard_stream.resample_chunk(block.sound)
            played = played_stream.resample_chunk(np.concatenate(block.played)) if block.played else None
            if not self._speaker.alive:
                played = np.zeros((len(sound), 2), np.float32)
            is_behind = self._microphone.blocks.qsize() * len(block.sound) > BEHIND_S * block.rate
            report = self._ear.feed(sound, grammar, played, behind=is_behind)
            _call_back(self._on_report, report)
            # This comes last, so that the move can still hush a waiting line.
            self._talking, self._interruptible = report.talking, report.interruptible


def _call_back(callback: Callable[..., None], *args: object) -> None:
    """A caller's bug must not leave the host mute or deaf for the rest of the evening."""
    try:
        callback(*args)
    except Exception:
        logging.getLogger(__name__).exception("A speech callback failed")
