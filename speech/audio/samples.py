"""This package passes audio around as float32 mono, between -1 and 1."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 22_050  # Every line and effect is rendered at this rate.
HEARING_RATE = 16_000  # The voice detector and every recognizer are trained on this rate.
FRAME = 512  # The voice detector takes exactly this many samples at a time.
KNEE = 0.85  # Limiting from a lower level distorts a normal line, and from a higher makes a loud one harsh.


def resample(samples: Samples, old_rate: float, new_rate: float) -> Samples:
    return np.asarray(soxr.resample(samples, old_rate, new_rate), dtype=np.float32)


def read(source: Path | BinaryIO, rate: int) -> Samples:
    """The format is told by content: macOS writes AIFF into a file named .wav."""
    channels, own_rate = soundfile.read(source, dtype="float32", always_2d=True)
    return resample(np.nan_to_num(channels).clip(-1, 1).mean(axis=1), own_rate, rate)


def limited(samples: Samples) -> Samples:
    over = np.maximum(np.abs(samples) - KNEE, 0)
    bent = samples - np.sign(samples) * (over - (1 - KNEE) * np.tanh(over / (1 - KNEE)))
    return np.asarray(bent, dtype=np.float32)


def to_pcm(samples: Samples) -> bytes:
    return np.asarray(samples.clip(-1, 1) * 32767, dtype=np.int16).tobytes()
