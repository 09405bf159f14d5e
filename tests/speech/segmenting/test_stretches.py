"""Where the segmenter cuts real speech."""

import numpy as np
import pytest

from speech.audio.samples import FRAME, HEARING_RATE, RATE, resample
from speech.recognition.listener import WORTH_SEARCHING
from speech.segmenting.stretches import Segmenter
from speech.segmenting.voice_detectors import Silero
from tests.audio import synthesize
from tests.chatter import TALK, chatter, in_turn, over, said, with_hiss

HISS_S = 0.5


def stretches_of(sound):
    segmenter = Segmenter(Silero())
    frames = sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)
    return [one for frame in frames for one in segmenter.step(frame, frame, host_speaks=False)]


def has_a_stretch(stretches, start, seconds):
    likely = (one for one in stretches if one.opens * one.closes > min(WORTH_SEARCHING))
    return any(abs(one.start - start) < 0.2 and abs(one.end - start - seconds) < 0.3 for one in likely)


def test_a_louder_voice_in_the_middle_of_a_turn_mostly_starts_a_stretch():
    talk, move = chatter(-6), resample(synthesize("Lock it in."), RATE, HEARING_RATE)
    tries = [stretches_of(over(talk[second * HEARING_RATE :], move, 3)) for second in range(14)]
    found = [any(abs(one.start - 3) < 0.2 and one.opens > 0.4 for one in stretches) for stretches in tries]
    assert sum(found) > 2 / 3 * len(found)


@pytest.mark.parametrize("gain", [0.05, 1, 4])
def test_turns_are_cut_apart_whatever_the_microphones_gain(gain):
    turns = [said(text, seat) for seat, text in enumerate(TALK[1:4], 1)]
    stretches, start = stretches_of(with_hiss(in_turn(*turns, gap_s=0.2)) * np.float32(gain)), HISS_S
    for turn in turns:
        assert has_a_stretch(stretches, start + 0.2, len(turn) / HEARING_RATE - 0.1)
        start += 0.2 + len(turn) / HEARING_RATE
