"""Every sound but her voice is found here by name. Its file is made by one of the scripts."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from speech.audio.samples import RATE, Samples, read, resample

EFFECTS, MUSIC = Path(__file__).with_name("effects"), Path(__file__).with_name("music")
# The ear's two cues are struck notes, in semitones from A4. Pure tones are the least like speech.
_CUES = {"listening": (7, 12), "heard": (19,)}
CUE_GAP_S, CUE_RING_S, CUE_LOUDNESS = 0.07, 0.25, 0.1


@cache
def effect(name: str) -> Samples:
    """It is at RATE."""
    return _struck(_CUES[name]) if name in _CUES else read(EFFECTS / f"{name}.ogg", RATE)


@lru_cache(3)
def music(name: str, rate: int) -> Samples:
    """The loop is resampled with a second of itself on either side, so that its ends still meet."""
    loop = read(MUSIC / f"{name}.ogg", RATE)
    return resample(np.pad(loop, RATE, mode="wrap"), RATE, rate)[rate:-rate]


def _struck(notes: tuple[int, ...]) -> Samples:
    time, gap = np.arange(int(CUE_RING_S * RATE)) / RATE, int(CUE_GAP_S * RATE)
    strike = CUE_LOUDNESS * np.minimum(time / 0.004, 1) * np.exp(-time * 22)  # The short rise avoids a click.
    sound = np.zeros(gap * len(notes) + len(time), np.float32)
    for number, note in enumerate(notes):
        turns = 2 * np.pi * 440 * 2 ** (note / 12) * time
        sound[number * gap :][: len(time)] += strike * (np.sin(turns) + 0.25 * np.sin(4 * turns))
    return sound
