"""Chimes are computed from a few struck notes, so they need no files."""

from functools import cache

import numpy as np

from speech.audio.samples import RATE, Samples

# A tune has notes in semitones from A4, the seconds between them, and a loudness.
_TUNES = {
    "listening": ((7, 12), 0.07, 0.10),
    "heard": ((19,), 0.07, 0.10),
    "chip": ((15, 22), 0.09, 0.22),
    "theft": ((3, 2, 1, -6), 0.09, 0.25),
    "win": ((3, 7, 10, 15, 10, 15), 0.11, 0.28),
}
RING_S = 0.25


@cache
def chime(name: str) -> Samples:
    notes, gap, loudness = _TUNES[name]
    time = np.arange(int(RING_S * RATE)) / RATE
    strike = np.minimum(time / 0.004, 1) * np.exp(-time * 22)  # The short rise avoids a click.
    sound = np.zeros(int(gap * RATE) * len(notes) + len(time), np.float32)
    for number, note in enumerate(notes):
        turns = 2 * np.pi * 440 * 2 ** (note / 12) * time
        start = number * int(gap * RATE)
        sound[start : start + len(time)] += loudness * strike * (np.sin(turns) + 0.25 * np.sin(4 * turns))
    return sound
