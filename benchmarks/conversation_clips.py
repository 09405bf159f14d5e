"""Speaks the conversation benchmark's sentences from across a table, with a fan running."""

import hashlib
import shutil
from pathlib import Path

import numpy as np
import platformdirs
import soundfile

from speech import models
from speech.audio.samples import HEARING_RATE, Samples, read, resample
from tests.audio import RATE, in_a_room, synthesize

OVER_THE_FAN_DB = 24
CACHE = platformdirs.user_cache_path("partyhost-benchmarks") / "conversation"
VOICES = [*filter(models.find, ("john", "ljspeech"))]
VOICES += [f"flite:{name}" for name in ("awb", "rms", "slt") if shutil.which("flite")]


def _spoken(text: str, voice: str) -> Samples:
    file = CACHE / f"{hashlib.sha256(f'{voice} {text}'.encode()).hexdigest()}.wav"
    if not file.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        # An interrupted run must not leave half a clip for the next one to find.
        partial = file.with_suffix(".partial.wav")
        soundfile.write(partial, resample(synthesize(text, voice), RATE, HEARING_RATE), HEARING_RATE)
        partial.replace(file)
    return read(file, HEARING_RATE)


def _loudest(sound: Samples) -> float:
    return float((sound[: len(sound) // 2048 * 2048].reshape(-1, 2048) ** 2).sum(axis=1).max())


def record(text: str, number: int, folder: Path) -> Path:
    """A case's number chooses its voice and its echo, so that every run hears the same sound."""
    sound = np.pad(_spoken(text, VOICES[number % len(VOICES)]), (0, HEARING_RATE))
    spectrum = np.fft.rfft(np.random.default_rng(number).normal(size=20 * HEARING_RATE))
    fan = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 2000))
    file = folder / f"{number}.wav"
    sound = np.pad(in_a_room(sound, HEARING_RATE, seed=number), (HEARING_RATE, 0))
    fan = np.resize(np.roll(fan, number * 7919), len(sound))
    mixed = sound + fan * np.sqrt(_loudest(sound) / _loudest(fan) / 10 ** (OVER_THE_FAN_DB / 10))
    soundfile.write(file, mixed * 0.4 / np.abs(mixed).max(), HEARING_RATE)
    return file
