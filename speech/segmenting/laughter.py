"""Laughter is one breathy, high vowel in quick bursts, where talk keeps changing its vowel."""

from pathlib import Path

import numpy as np

from speech.audio.samples import FRAME, HEARING_RATE, Samples

WEIGHTS = Path(__file__).with_suffix(".npz")
HISTORY, BANDS = 32, 16  # A second of frames holds about five bursts.
RISE, FALL = 0.45, 0.15  # The slower fall bridges a breath.

_WINDOW = np.hanning(FRAME)
_HERTZ = np.fft.rfftfreq(2 * FRAME, 1 / HEARING_RATE)
_EDGES = np.geomspace(150 + 700, 6500 + 700, BANDS + 2) - 700
_MEL = np.stack([np.interp(_HERTZ, _EDGES[at : at + 3], [0, 1, 0]) for at in range(BANDS)], axis=1)
_COSINES = np.cos(np.outer(np.arange(BANDS) + 0.5, np.arange(1, 7)) * np.pi / BANDS) / BANDS
_PERIODS = np.arange(20, 200)  # In samples, for pitches from 800 down to 80 Hz.


def measure(frames: Samples, speech: Samples) -> Samples:
    """For each frame: its log mel spectrum, level, voicing, log pitch and probability of speech."""
    power = np.abs(np.fft.rfft(frames * _WINDOW, 2 * FRAME)) ** 2 + 1e-10
    # The root flattens the formants, which would otherwise pass for a pitch.
    correlation = np.fft.irfft(np.sqrt(power) * ((_HERTZ > 100) & (_HERTZ < 3000)))
    peaks, bands = correlation[:, _PERIODS] / correlation[:, :1], power @ _MEL
    level, pitch = np.log10(bands.sum(axis=1)), -np.log(_PERIODS[peaks.argmax(axis=1)])
    return np.column_stack([np.log10(bands), level, peaks.max(axis=1), pitch, speech]).astype(np.float32)


def summarize(histories: Samples) -> Samples:
    """For each run of HISTORY measured frames, features that do not depend on how loud it is."""
    level, voice = histories[..., BANDS], histories[..., BANDS + 1 :]
    envelope = np.maximum(level - level.max(axis=1, keepdims=True), -3)
    traits = np.concatenate([histories[..., :BANDS] @ _COSINES, voice, envelope[..., None]], axis=2)
    features = [envelope[:, -14:], voice[:, -1], np.sort(envelope)[:, 3::8]]
    for span in (5, 13, HISTORY):
        # Loud frames count most, since the quiet ones hold only the room.
        weight, recent = 10 ** (0.7 * envelope[:, None, -span:]), traits[:, -span:]
        weight /= weight.sum(axis=2, keepdims=True)
        mean = weight @ recent
        features += [mean[:, 0], np.sqrt(weight @ (recent - mean) ** 2)[:, 0]]
        features += [(weight[..., 1:] @ np.abs(np.diff(recent, axis=1)))[:, 0]]
    for span in (14, HISTORY):
        features += [np.abs(np.fft.rfft(np.diff(envelope[:, -span:]), 24 + span // 2))[:, 1:14]]
    return np.concatenate(features, axis=1, dtype=np.float32)


class LaughterDetector:
    def __init__(self) -> None:
        with np.load(WEIGHTS) as file:
            self._layers = [file[name].astype(np.float32) for name in file.files]
        self.reset()

    def reset(self) -> None:
        self._history = np.zeros(0, np.float32)
        self._smoothed = 0.0

    def probability(self, frame: Samples, speech: float) -> float:
        """Over 0.5 means that people are laughing now. `speech` is Silero's figure for the same frame."""
        measured = measure(frame[None], np.array([speech], np.float32))
        past = self._history[1:] if len(self._history) else measured.repeat(HISTORY - 1, axis=0)
        self._history = np.concatenate([past, measured])
        values = summarize(self._history[None])[0]
        for layer in self._layers:  # A layer's last row is its bias.
            logits = values @ layer[:-1] + layer[-1]
            values = np.maximum(logits, 0)
        change = 0.5 + 0.5 * float(np.tanh(logits[0] / 2)) - self._smoothed
        self._smoothed += change * (RISE if change > 0 else FALL)
        return self._smoothed
