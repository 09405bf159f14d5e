"""A fitted network says where one person's turn starts and ends, with or without silence around it.

It sees how the loudness, the voice activity, the pitch and the timbre run up to a moment, and as much of what
follows as has been heard. `training/fit_edges.py` fits it.
"""

from pathlib import Path

import numpy as np

from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.fitted import FittedNetwork, Numbers, probabilities

FILE = Path(__file__).with_suffix(".npz")
LOOKAHEADS = (3, 6, 12)  # A moment is judged again when this many frames have followed it.
PAST, NEAR, FUTURE = 64, 20, LOOKAHEADS[-1]
LEVEL, VOICE, VOICING, PITCH, TIMBRE = range(5)
MEASURES = TIMBRE + 8

_SIZE = 4 * FRAME
_HERTZ = np.fft.rfftfreq(_SIZE, 1 / HEARING_RATE)
_CORNERS = np.lib.stride_tricks.sliding_window_view(np.geomspace(350, 7000, 20) - 200, 3)
_BANDS = np.array([np.interp(_HERTZ, corners, [0, 1, 0]) for corners in _CORNERS], np.float32)
_COSINES = np.cos(np.outer(np.arange(1, 9), np.arange(len(_BANDS)) + 0.5) * np.pi / len(_BANDS)) / len(_BANDS)
_WINDOWS = np.array(
    [np.pad(np.hanning(FRAME + 2)[1:-1] ** 0.5, (FRAME, 0)), np.hanning(2 * FRAME)], np.float32
)
_PERIODS = slice(HEARING_RATE // 500, HEARING_RATE // 70)
_PITCH_BAND = np.interp(_HERTZ, [50, 100, 1000, 2000], [0, 1, 1, 0])


def measure(two_frames: Samples, voice: float) -> Numbers:
    """Returns the measures of the later frame. The pitch of a low voice needs both."""
    last, both = np.abs(np.fft.rfft(two_frames * _WINDOWS, _SIZE))
    bands = _BANDS @ last**2 + 1e-7
    repeats = np.fft.irfft(both * _PITCH_BAND)
    period = int(repeats[_PERIODS].argmax()) + _PERIODS.start
    voicing = repeats[period] / (repeats[0] + 1e-9)
    level = 10 * np.log10((bands**0.5).sum() ** 2)
    return np.array([level, voice, voicing, -np.log2(period), *_COSINES @ np.log(bands)], np.float32)


def inputs(windows: Numbers, lookaheads: Numbers) -> Numbers:
    """Each window has PAST frames before its moment and FUTURE after, not all of them heard yet."""
    heard = np.arange(-PAST, FUTURE) < lookaheads[:, None]
    level, voice = np.where(heard, windows[..., LEVEL], -99), windows[..., VOICE] * heard
    near = slice(PAST - NEAR, None)
    level = np.maximum(level - level[:, PAST - 2 * NEAR :].max(axis=1, keepdims=True), -45)
    weight = 10 ** (level / 20) * voice * windows[..., VOICING].clip(0) + 1e-9
    sides = (slice(PAST - NEAR, PAST), slice(PAST, None))
    before, after = (
        (windows[:, side, PITCH:] * weight[:, side, None]).sum(axis=1) / weight[:, side].sum(axis=1)[:, None]
        for side in sides
    )
    support = np.array([np.tanh(weight[:, side].sum(axis=1) * 3) for side in sides]).T
    change = np.abs(after - before) * support.prod(axis=1, keepdims=True)
    melody = (windows[:, near, PITCH] - before[:, :1]).clip(-1, 1) * np.tanh(8 * weight[:, near])
    floors = np.sort(level[:, :PAST])[:, PAST // 10 :: PAST // 5] / 15 + 1.5
    levels = (level[:, near] / 15 + 1.5) * heard[:, near]
    voicing = (windows[..., VOICING] * heard)[:, near]
    parts = (levels, voice[:, near], voicing, melody, 3 * change, support, floors, heard[:, PAST + 3 :: 6])
    return np.concatenate(parts, axis=1, dtype=np.float32)


class EdgeModel:
    def __init__(self) -> None:
        self._network = FittedNetwork(FILE, "edges")

    def __call__(self, measures: Numbers) -> Numbers:
        """Returns the probabilities of a start and of an end, each of the LOOKAHEADS before the present."""
        padded = np.concatenate([measures[-PAST - FUTURE :], np.zeros((FUTURE, MEASURES), np.float32)])
        windows = np.array([padded[FUTURE - ahead :][: PAST + FUTURE] for ahead in LOOKAHEADS])
        return probabilities(self._network.logits(inputs(windows, np.array(LOOKAHEADS))))
