"""Who has the floor, on a clock that the test turns."""

from concurrent.futures import Future

import numpy as np
import pytest

from speech.audio.devices import Speaker
from speech.audio.playback_queue import PlaybackQueue, QueuedSound
from speech.audio.samples import RATE

TICK_S, LINE_S = 0.02, 4


class Stage:
    """A real speaker with no device: the test asks it for sound as PortAudio would."""

    outputBufferDacTime = currentTime = 0

    def __init__(self, monkeypatch, volume=1.0):
        self.now = 100.0
        monkeypatch.setattr("speech.audio.devices.time", self)
        self.speaker = Speaker()
        self.speaker.rate, self.speaker._running = RATE, True
        self.floor, sound = PlaybackQueue(self.speaker), Future()
        sound.set_result(np.linspace(0.1, 0.8, LINE_S * RATE, dtype=np.float32))  # its level tells its place
        self.floor.add(QueuedSound(sound, volume, print))

    def monotonic(self):
        return self.now

    def run(self, seconds, talking=False):
        """Returns the sound played meanwhile."""
        blocks = np.zeros((round(seconds / TICK_S), int(TICK_S * RATE), 1), np.float32)
        for block in blocks:
            self.now += TICK_S
            self.speaker._callback(block, len(block), self, None)
            self.floor.advance(self.now, talking)
        return blocks.ravel()


def test_a_line_stops_for_a_speaker_and_goes_on_from_a_little_earlier(monkeypatch):
    stage = Stage(monkeypatch)
    reached = stage.run(2.5).max()
    assert not stage.run(2, talking=True)[RATE // 10 :].any()
    rest = stage.run(4)
    assert 0.2 < rest[rest > 0][0] < reached
    assert rest.max() == pytest.approx(0.8, abs=0.01)
    assert stage.floor.idle


@pytest.mark.parametrize(("laughing", "breath"), [(30, 0), (0.4, 0.4), (2, 0.2)])
def test_a_laughing_table_cannot_keep_a_line_from_ending(monkeypatch, laughing, breath):
    stage = Stage(monkeypatch)
    while stage.now < 115:
        stage.run(laughing, talking=True)
        stage.run(breath)
    assert stage.floor.idle


def test_a_loud_line_is_bent_and_not_clipped(monkeypatch):
    sound = Stage(monkeypatch, volume=1.5).run(5)
    assert sound[sound > 0][0] == pytest.approx(0.15, abs=0.01)
    assert 0.95 < sound.max() < 1
