"""A fitted network says where one person's turn starts and ends, with or without silence around it.

It is recurrent: it follows the loudness, the voice activity, the pitch and the timbre frame by frame, and so
notices when a new voice comes in over another. `training/fit_edges.py` fits it.
"""

from collections import deque
from pathlib import Path

import numpy as np

from speech.audio.samples import FRAME, HEARING_RATE, Samples
from speech.fitted import FittedNetwork, Numbers, probabilities

FILE = Path(__file__).with_suffix(".npz")
RECURRENT = ("from_inputs", "from_state", "bias")
LOOKAHEADS = (3, 6, 12)  # A moment is judged again when this many frames have followed it.
LEVEL, VOICE, VOICING, PITCH, TIMBRE = range(5)
MEASURES = TIMBRE + 8
# Loudness is given against a peak that sinks this much each frame, so a microphone's gain does not matter.
SINKING_DB, RANGE_DB = 0.12, 45
USUAL_PITCH = -6.6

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


class Inputs:
    """Each frame's measures are put on the scales that the network takes."""

    def __init__(self) -> None:
        self._peak = self._level = -np.inf

    def __call__(self, measures: Numbers, host_speaks: bool) -> Numbers:
        level = max(float(measures[LEVEL]), self._peak - RANGE_DB)
        over_peak, change = min(level - self._peak, 20), min(max(level - self._level, -20), 20)
        self._peak, self._level = max(self._peak - SINKING_DB, level), level
        # A faint frame's timbre and pitch are only the room's.
        audible = min(max((over_peak + 32) / 12, 0), 1)
        voicing = max(float(measures[VOICING]), 0) * audible
        pitch = (measures[PITCH] - USUAL_PITCH) * min(3 * voicing, 1)
        loudness = [over_peak / 15 + 1, min(max(over_peak / 5, 0), 3), change / 6]
        voice = [2 * measures[VOICE] - 1, 4 * voicing, 1.5 * pitch, host_speaks]
        return np.array([*loudness, *voice, *measures[TIMBRE:MEASURES] * 2 * audible], np.float32)


class EdgeModel:
    """A gated recurrent unit follows the stream, and a second network reads its states around each moment."""

    def __init__(self) -> None:
        with np.load(FILE) as saved:
            self._from_inputs, self._from_state, self._bias = (saved[name] for name in RECURRENT)
        self._network = FittedNetwork(FILE, "edges")
        self.reset()

    def reset(self) -> None:
        self._inputs, kept = Inputs(), LOOKAHEADS[-1] + 1
        self._states = deque([np.zeros(len(self._from_state), np.float32)] * kept, kept)

    def step(self, measures: Numbers, host_speaks: bool) -> Numbers:
        """Returns the probabilities of a start and of an end, each of the LOOKAHEADS before this frame."""
        state = self._states[0]
        given = (self._inputs(measures, host_speaks) @ self._from_inputs + self._bias).reshape(3, -1)
        recalled = (state @ self._from_state).reshape(3, -1)
        kept, used = probabilities(given[:2] + recalled[:2])
        self._states.appendleft(kept * state + (1 - kept) * np.tanh(given[2] + used * recalled[2]))
        around = np.concatenate([self._states[ago] for ago in (0, *LOOKAHEADS)])
        return probabilities(self._network.logits(around)).reshape(-1, 2)
