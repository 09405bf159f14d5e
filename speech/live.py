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
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from speech.audio import sounds
from speech.audio.device_pair import DevicePair
from speech.audio.devices import BLOCKED_BY_WINDOWS
from speech.audio.playback_queue import PlaybackQueue, QueuedSound, QueuedWait
from speech.audio.samples import FRAME, HEARING_RATE, RATE, Samples
from speech.audio.turn_taking import Room, Wait
from speech.errors import SpeechError
from speech.language.embedder import Embedder
from speech.recognition.ear import Ear
from speech.recognition.grammar import Grammar
from speech.recognition.heard import EarReport
from speech.status import SpeechStatus
from speech.synthesis.voice import Voice

EAR_RETRY_S = 2.0
TICK_S = 0.005
BEHIND_S = 1.0  # With this much sound waiting, the ear passes over talk that fits no phrase.
NOTICED_DELAY_S = 0.4  # Nobody sees pages that are less far ahead of the voice.
SWITCH_S = 0.001  # By default each step of a reply waits five times as long behind a busy thread.
IDLE_POLL_S = 0.09  # In a silence, waking up costs more than listening does.
RESAMPLING = "LQ"  # The better qualities hold sound back for longer.

NO_SPEAKER = "No speaker was found, so there are only captions: connect one and it will be used."
NO_MICROPHONE = "No microphone was found, so play by tapping: connect one and it will be used."
ONLY_ZEROS = (
    "The microphone delivers only silence: unmute it, and on macOS allow your terminal to use it under "
    "Privacy & Security."
)
NARROW = (
    "The microphone sounds like a telephone, as a Bluetooth speaker's does, which spoils that speaker's "
    "sound: choose a built-in or USB one under Options."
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
        resume_voice: str = "",
        voice_cache: Path | None = None,
    ) -> None:
        sys.setswitchinterval(SWITCH_S)
        # The ear is first, as a bad voice choice must leave nothing running.
        self._ear = self._newest_ear = Ear(engine)
        self.embedder = Embedder(lambda: self._ear.worker())
        self.voice = Voice(voice_choice, resume=resume_voice, cache=voice_cache)
        self._on_report, self._on_status = on_report, on_status
        self.devices = DevicePair(speaker, microphone)
        self._speaker, self._microphone = self.devices.speaker, self.devices.microphone
        self._next_ears: queue.SimpleQueue[Ear] = queue.SimpleQueue()
        self._playback = PlaybackQueue(self._speaker)
        self._grammar: Grammar[Any] | None = None
        self._volume = 1.0
        self._music: str | None = None
        self._talking = self._barging_in = self._interruptible = False
        self.delay_s = 0.0  # The speaker plays this much later than it is given a line.
        self._ear_notes: tuple[str, ...] = ()
        self._ear_works = self._transcribes = False
        self._ear_tried, self._ready, self._closed = threading.Event(), threading.Event(), threading.Event()
        jobs = (self._keep_devices, self._speak, self._hear)
        self._threads = [threading.Thread(target=job, name=job.__name__, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    @property
    def understanding(self) -> str:
        return self.embedder.description(has_transcripts=self._newest_ear.transcribes)

    def prepare(self, text: str, batch: str) -> None:
        """A line that may be wanted soon is rendered ahead, unless its batch is forgotten first."""
        for part in self.voice.parts(text):
            self.voice.render(part, ahead=True, batch=batch)

    def prepare_first(self, text: str) -> None:
        """The start of a line that is about to be wanted goes before all that is rendered ahead."""
        self.voice.forget("guess")
        self.voice.render(self.voice.parts(text)[0], ahead=True, batch="guess")

    def forget(self, batch: str) -> None:
        self.voice.forget(batch)

    def say(self, text: str, done: Callable[[bool], None]) -> None:
        """`done` is told, once, whether the line was spoken."""
        *first, last = (self.voice.render(part, batch="saying") for part in self.voice.parts(text))
        for sound in first:
            self._playback.add(QueuedSound(sound, self._volume, lambda _: None))
        self._playback.add(QueuedSound(last, self._volume, done))

    def wait(self, why: Wait, done: Callable[[], None]) -> None:
        """`done` is called when the floor is hers."""
        self._playback.add(QueuedWait(why, time.monotonic(), done))

    def attend(self) -> None:
        """What is being said is probably for her."""
        self._playback.attend(time.monotonic())

    def reply(self) -> None:
        """Something has been understood, and what she says next answers it."""
        self._playback.reply()

    def play_effect(self, samples: Samples) -> None:
        """The sound, at RATE, is mixed with whatever is playing, and the ear stays open."""
        if self._speaker.alive:
            self._speaker.play_effect(samples * np.float32(self._volume), RATE)

    def play_music(self, tune: str | None) -> None:
        """It goes on until another is named, or None. The caller does not wait for it to load."""
        self._music = tune

    def tune(self, voice: str | None, speed: float, volume: float) -> None:
        self.voice.tune(voice, speed)
        self._volume = volume

    def use_engine(self, engine: str | None) -> None:
        """This waits for the ear that the models now allow, and raises SpeechError if it cannot load."""
        ear = Ear(engine)
        _ = ear.description
        self._newest_ear = ear
        self._next_ears.put(ear)

    def hush(self) -> None:
        """The queued lines are forgotten too, and their `done` is never called."""
        self._playback.clear()
        self.voice.forget("saying")

    def listen(self, grammar: Grammar[Any] | None) -> None:
        """A stretch is read under the grammar in force when it ends."""
        self._grammar = grammar

    def close(self) -> None:
        self._closed.set()
        self.hush()
        self.voice.close()
        self._ear.close()
        while not self._next_ears.empty():
            self._next_ears.get().close()
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(EAR_RETRY_S)

    def _keep_devices(self) -> None:
        _ = self.voice.works  # Asking waits for the voice's trial line.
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
        while not self._closed.wait(10 * TICK_S):
            if (status := self._status()) != reported:
                _call_back(self._on_status, reported := status)
            tune = self._music if self._speaker.alive and not self.devices.needs_silence else None
            self._speaker.set_music(sounds.music(tune, self._speaker.rate) if tune else None, self._volume)
            is_silent = self._playback.idle and (self._speaker.is_silent or not self._speaker.alive)
            self.devices.maintain(quiet=is_silent and not self._barging_in)
        self.devices.close()

    def _status(self) -> SpeechStatus:
        speaker, microphone = self._speaker.alive, self._microphone.alive
        zeros = microphone and self._microphone.only_zeros
        missing = BLOCKED_BY_WINDOWS if self._microphone.is_blocked else NO_MICROPHONE
        muted = BLOCKED_BY_WINDOWS if sys.platform == "win32" else ONLY_ZEROS
        problems = {NO_SPEAKER: not speaker, NARROW: self._microphone.name in self._microphone.narrow}
        problems |= {muted: zeros} if microphone else {missing: True}
        return SpeechStatus(
            speaker=speaker and self.voice.works,
            microphone=microphone and self._ear_works and not zeros,
            transcribes=self._transcribes,
            talking=self._talking,
            notes=(self.voice.description, *self._ear_notes, *filter(problems.get, problems)),
            ready=True,
            interruptible=self._interruptible,
            voices=self.voice.choices,
        )

    def _speak(self) -> None:
        while not self._closed.wait(0 if self._playback.idle else TICK_S):
            self._playback.has_lines.wait(50 * TICK_S)
            if self._ready.is_set() and (done := self._playback.advance(time.monotonic())):
                _call_back(done)

    def _hear(self) -> None:
        while not self._closed.is_set():
            if not self._next_ears.empty():
                old, self._ear = self._ear, self._next_ears.get()
                old.close()
            try:
                self._transcribes = self._ear.transcribes
                self._ear_notes, self._ear_works = (self._ear.description, self.understanding), True
                self._ear_tried.set()
                self._carry_sound()
            except SpeechError as error:
                self._ear_notes = (f"{str(error).rstrip('.')}, so play by tapping until it is back.",)
                self._ear_works = False
                self._note(Room())
                self._ear_tried.set()
                self._closed.wait(EAR_RETRY_S)
                with contextlib.suppress(queue.Empty):  # What was said meanwhile is stale.
                    while True:
                        self._microphone.blocks.get_nowait()

    def _note(self, room: Room) -> None:
        self._talking, self._barging_in = room.talking, room.barging_in
        if room.talking:
            self.voice.note_talk()
        self._playback.hear(room if self._grammar else Room(laughing=room.laughing), time.monotonic())

    def _carry_sound(self) -> None:
        expected, speaker_rate, blocks = -1, 0, self._microphone.blocks
        heard: list[Samples] = []
        played: list[Samples] = []
        unfed = 0
        while not self._closed.is_set() and (self._next_ears.empty() or self._barging_in):
            if blocks.empty() and self._playback.idle and not self._talking and not heard:
                self._playback.has_lines.wait(IDLE_POLL_S)
            try:
                block = blocks.get(timeout=50 * TICK_S)
            except queue.Empty:
                self._note(Room())
                continue
            if block.number != expected:  # Half a stretch could be the wrong move.
                self._ear.reset()
                heard_stream = soxr.ResampleStream(block.rate, HEARING_RATE, 1, quality=RESAMPLING)
                heard, played, unfed = [], [], 0
            if speaker_rate != (speaker_rate := self._speaker.rate or HEARING_RATE):
                played_stream = soxr.ResampleStream(speaker_rate, HEARING_RATE, 2, quality=RESAMPLING)
            expected = block.number + 1
            if self._talking:
                self._microphone.bandwidth.add_speech(block.sound, block.rate)
            heard.append(heard_stream.resample_chunk(block.sound))
            if not self._speaker.alive:
                played.append(np.zeros((len(heard[-1]), 2), np.float32))
            elif block.played:
                played.append(played_stream.resample_chunk(np.concatenate(block.played)))
            # A call costs time, so the ear gets only whole frames, and several when more are waiting.
            if (unfed := unfed + len(heard[-1])) < (FRAME if blocks.empty() else 3 * FRAME):
                continue
            is_behind = blocks.qsize() * len(block.sound) > BEHIND_S * block.rate
            output = np.concatenate(played) if played else None
            report = self._ear.feed(np.concatenate(heard), self._grammar, output, behind=is_behind)
            heard, played, unfed = [], [], unfed % FRAME
            self._note(report.room)
            self._interruptible = report.interruptible
            self.delay_s = report.speaker_delay_s if report.speaker_delay_s > NOTICED_DELAY_S else 0
            _call_back(self._on_report, report)


def _call_back(callback: Callable[..., None], *args: object) -> None:
    """A caller's bug must not leave the host mute or deaf for the rest of the evening."""
    try:
        callback(*args)
    except Exception:
        logging.getLogger(__name__).exception("A speech callback failed")
