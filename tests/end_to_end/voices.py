"""Talking to a running host through the microphone, and checking what came out of the speaker."""

import time

from pocketsphinx import Decoder
from rapidfuzz import fuzz

from speech.audio.samples import read, to_pcm
from tests.audio import synthesize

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


def was_said(recording, texts):
    """By free dictation, which knows nothing of what to expect."""
    decoder = Decoder(loglevel="FATAL")
    decoder.start_utt()
    decoder.process_raw(to_pcm(read(recording, 16_000)), full_utt=True)
    decoder.end_utt()
    heard = decoder.hyp().hypstr
    return [text for text in texts if fuzz.partial_ratio(text, heard) >= 75]
