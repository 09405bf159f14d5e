"""The mixer's sound, and its echo as the microphone gets it from a small speaker in a room."""

import functools

import numpy as np
import soxr

from speech import models
from speech.audio.mixdown import Passage, mix_down
from speech.audio.samples import HEARING_RATE, RATE, resample
from tests.audio import in_a_room, synthesize
from tests.chatter import level

GREETING = "Hello everyone, and welcome to the party. Scan the code with your phone to join"


@functools.cache
def her_voice(text=GREETING):
    sound = synthesize(text, "ljspeech" if models.find("ljspeech") else "en-us+f2")
    return sound * np.float32(0.85 / np.abs(sound).max())


def played(*passages: Passage):
    """Returns the mixer's two columns at the hearing rate."""
    return resample(np.concatenate(list(mix_down(passages))), RATE, HEARING_RATE)


def echo_of(both, decibels=0, late_s=0.08):
    """The speaker bends its peaks and its clock drifts. At 0 dB she is as loud as a person at the table."""
    bent = np.tanh(both[:, 0] + 0.15 * both[:, 0] ** 2)
    sound = in_a_room(soxr.resample(bent, HEARING_RATE, HEARING_RATE * 1.00005), HEARING_RATE, seed=9)
    gain = 0.08 / (0.85 * level(her_voice())) * 10 ** (decibels / 20)
    return np.pad(sound, (int(late_s * HEARING_RATE), 0))[: len(both)] * np.float32(gain)


def with_people(echo, sound=None, at_s=0):
    room = echo + np.random.default_rng(0).normal(0, 0.002, len(echo)).astype(np.float32)
    if sound is not None:
        room[int(at_s * HEARING_RATE) :][: len(sound)] += sound
    return room
