from pathlib import Path

import numpy as np
import pytest
from numpy.typing import NDArray

from speech.audio.samples import FRAME, HEARING_RATE, Samples, read, resample
from speech.segmenting.laughter import LaughterDetector
from speech.segmenting.voice_detectors import Silero
from tests.audio import RATE, synthesize

FRAME_S = FRAME / HEARING_RATE
TALK = "Could you pass the potatoes, please? I think that was the summer when we all went to the lake"


@pytest.fixture(scope="module")
def laugh() -> Samples:
    sound = read(Path(__file__).parents[2] / "sounds" / "laugh.ogg", HEARING_RATE)
    loud = np.flatnonzero(np.abs(sound) > np.abs(sound).max() / 12)
    return sound[loud[0] : loud[-1]]


def flagged(sound: Samples) -> NDArray[np.float64]:
    """The seconds from the sound's start at which laughter is flagged, with a second of hiss on each side."""
    sound = np.pad(sound, HEARING_RATE)
    sound += np.random.default_rng(0).normal(0, np.abs(sound).max() / 1000, len(sound))
    detector, silero = LaughterDetector(), Silero()
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    flags = [detector.probability(frame, silero.probability(frame)) > 0.5 for frame in frames]
    return (np.flatnonzero(flags) + 1) * FRAME_S - 1


@pytest.mark.parametrize("gain", [1, 0.05])
def test_a_laugh_is_soon_flagged_and_soon_released(laugh: Samples, gain: float) -> None:
    times = flagged(laugh * gain)
    assert 0 < times[0] < 0.5
    assert -0.1 < times[-1] - len(laugh) / HEARING_RATE < 0.45


def test_a_long_laugh_is_dropped_only_briefly_at_its_breaths(laugh: Samples) -> None:
    times = flagged(np.tile(np.pad(laugh, (0, HEARING_RATE // 5)), 4))
    assert times[-1] - times[0] > 4
    assert np.diff(times).max() < 0.3


@pytest.mark.parametrize("voice", [None, "en-us+f3"])
def test_talk_is_flagged_for_a_moment_at_most(voice: str | None) -> None:
    assert len(flagged(resample(synthesize(TALK, voice), RATE, HEARING_RATE))) * FRAME_S < 0.25


def test_hiss_and_knocking_are_not_flagged() -> None:
    hiss = np.random.default_rng(1).normal(0, 0.1, 2 * HEARING_RATE).astype(np.float32)
    knocks = hiss * np.exp(-(np.arange(len(hiss), dtype=np.float32) % 3200) / 300)
    assert not len(flagged(np.concatenate([hiss, knocks])))


def test_a_reset_forgets_the_laugh(laugh: Samples) -> None:
    detector, silence = LaughterDetector(), np.zeros(FRAME, np.float32)
    assert max(detector.probability(frame, 0) for frame in laugh[: 24 * FRAME].reshape(-1, FRAME)) > 0.5
    detector.reset()
    assert max(detector.probability(silence, 0) for _ in range(40)) < 0.1
