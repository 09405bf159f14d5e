"""Speaks the conversation benchmark's sentences from across a table, with a fan running."""

import hashlib
import shutil
from pathlib import Path

import numpy as np
import platformdirs
import soundfile

from benchmarks.hearing import place
from speech import models
from speech.audio.samples import HEARING_RATE, Samples, read, resample
from tests.audio import RATE, synthesize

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


def record(text: str, number: int, folder: Path) -> Path:
    """A case's number chooses its voice and its echo, so that every run hears the same sound."""
    sound = np.pad(_spoken(text, VOICES[number % len(VOICES)]), (0, HEARING_RATE))
    spectrum = np.fft.rfft(np.random.default_rng(number).normal(size=20 * HEARING_RATE))
    fan = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 2000))
    file = folder / f"{number}.wav"
    soundfile.write(file, place(sound, "table", {False: fan}, number), HEARING_RATE)
    return file
