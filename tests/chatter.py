"""A table that is never silent: people talk in turn, in several voices, and now and then one laughs."""

import functools
import itertools
from pathlib import Path

import numpy as np

from speech import models
from speech.audio.samples import HEARING_RATE, RATE, read, resample
from tests.audio import in_a_room, synthesize

TALK = [
    "We drove all the way to the coast and it rained",
    "Is there any more of that cake?",
    "She said they were moving in the spring",
    "I never liked that carpet",
    "Two of them came back with a cold",
    "He keeps the ladder behind the shed",
    "It was cheaper at the other store",
    "Did you ever hear from the plumber?",
]


def level(sound):
    energy = (sound[: len(sound) // 512 * 512].reshape(-1, 512) ** 2).mean(axis=1)
    return np.sqrt(energy[energy >= np.median(energy)].mean())


def at_the_table(sound, seat=0, decibels=0):
    """As it reaches the microphone from one seat. At 0 dB, it is a person's usual voice."""
    sound = in_a_room(sound, HEARING_RATE, seed=seat, ringing_s=0.4)[: len(sound) + HEARING_RATE // 10]
    return sound * np.float32(0.08 / level(sound) * 10 ** (decibels / 20))


@functools.cache
def said(text, seat=0, decibels=0):
    """Seat 0 has the voice of the one who moves, and each other seat has another."""
    voices = [
        (None, 1),
        ("ljspeech" if models.find("ljspeech") else "en-us+f3", 1.12),
        (None, 1.2),
        (None, 0.88),
    ]
    voice, pitch = voices[seat % len(voices)]
    return at_the_table(resample(synthesize(text, voice), RATE * pitch, HEARING_RATE), seat, decibels)


@functools.cache
def laugh(seconds=None, decibels=0):
    """A real one, and with `seconds` several people's, going on for that long."""
    sound = read(Path(__file__).with_name("sounds") / "laugh.ogg", HEARING_RATE)
    if seconds:
        people = (resample(sound, HEARING_RATE * pitch, HEARING_RATE) for pitch in (0.9, 1, 1.17))
        sound = sum(np.resize(one, int(seconds * HEARING_RATE)) for one in people)
    return at_the_table(sound, 2, decibels)


def in_turn(*sounds, gap_s=0.15):
    return np.concatenate([np.pad(sound, (int(gap_s * HEARING_RATE), 0)) for sound in sounds])


def chatter(decibels=0, laughs=True):
    """About twenty seconds of it."""
    turns = [said(text, seat, decibels) for text, seat in zip(TALK, itertools.cycle((1, 2, 3)))]
    return in_turn(*turns[:3], *[laugh(decibels=decibels)] * laughs, *turns[3:])


def over(behind, sound, at_s):
    sound = np.pad(sound, (int(at_s * HEARING_RATE), 0))
    return np.pad(behind, (0, len(sound)))[: len(sound) + HEARING_RATE] + np.pad(sound, (0, HEARING_RATE))


def with_hiss(sound):
    sound = np.pad(sound, HEARING_RATE // 2)
    return sound + np.random.default_rng(0).normal(0, 0.002, len(sound)).astype(np.float32)
