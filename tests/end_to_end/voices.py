"""Talking to a running host through the microphone, and checking what came out of the speaker."""

import contextlib
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile
from pocketsphinx import Decoder
from rapidfuzz import fuzz

from speech.audio.samples import HEARING_RATE, read, to_pcm
from tests.audio import synthesize
from tests.chatter import chatter

TRIES = 3
REPLY_S = 12


class Speaker:
    """Someone at the table. Like a person, they wait for the host to finish, and say it again if asked."""

    def __init__(self, host, pulse, voice=None):
        self._host, self._pulse, self._voice = host, pulse, voice
        self.moves = self.repeats = 0
        host.wait(lambda: host.view["host"]["microphone"] and host.view["host"]["speaker"], host.output)

    def _utter(self, text):
        sound = synthesize(text, self._voice)
        self._host.wait_for_quiet()
        self._pulse.play(sound)

    def say(self, text, done):
        self.moves += 1
        for _ in range(TRIES):
            self._utter(text)
            deadline = time.monotonic() + REPLY_S
            while time.monotonic() < deadline:
                if done():
                    return
                if (self._host.view["host"]["pending"] or {}).get("kind") == "confirm":
                    self._utter(text)
                    time.sleep(2)
                time.sleep(0.05)
            self.repeats += 1
        raise AssertionError(f"{text!r} was not understood; the host said {self._host.captions[-6:]}")


@contextlib.contextmanager
def others_talking(pulse, minutes=20):
    """The rest of the table talks and laughs throughout, some 10 dB under whoever moves."""
    with tempfile.TemporaryDirectory() as folder:
        talk = np.resize(chatter(decibels=-6), minutes * 60 * HEARING_RATE)
        soundfile.write(file := Path(folder, "talk.wav"), talk, HEARING_RATE)
        with subprocess.Popen(["paplay", "--latency-msec=200", file], env=pulse.env) as player:
            try:
                yield
                assert player.poll() is None
            finally:
                player.terminate()


def was_said(recording, texts):
    """By free dictation, which knows nothing of what to expect."""
    decoder = Decoder(loglevel="FATAL")
    decoder.start_utt()
    decoder.process_raw(to_pcm(read(recording, 16_000)), full_utt=True)
    decoder.end_utt()
    heard = decoder.hyp().hypstr
    return [text for text in texts if fuzz.partial_ratio(text, heard) >= 75]
