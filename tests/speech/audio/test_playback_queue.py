"""Who has the floor, on a clock that the test turns."""

from concurrent.futures import Future

import numpy as np
import pytest

from speech.audio.devices import Speaker
from speech.audio.playback_queue import PlaybackQueue, QueuedSound, QueuedWait
from speech.audio.samples import RATE
from speech.audio.turn_taking import Room

TICK_S, LINE_S = 0.02, 4
QUIET, TALK, BARGING = Room(), Room(talking=True), Room(talking=True, barging_in=True)
LAUGH = Room(talking=True, laughing=True)


class Stage:
    """A real speaker with no device: the test asks it for sound as PortAudio would."""

    outputBufferDacTime = currentTime = 0

    def __init__(self, monkeypatch, volume=1.0, wait=None):
        self.now = 100.0
        monkeypatch.setattr("speech.audio.devices.time", self)
        self.speaker = Speaker()
        self.speaker.rate, self.speaker._running = RATE, True
        self.floor, sound = PlaybackQueue(self.speaker), Future()
        sound.set_result(np.linspace(0.1, 0.8, LINE_S * RATE, dtype=np.float32))  # its level tells its place
        if wait:
            self.floor.add(QueuedWait(wait, self.now, print))
        self.floor.add(QueuedSound(sound, volume, print))

    def monotonic(self):
        return self.now

    def run(self, seconds, room=QUIET):
        """Returns the sound played meanwhile."""
        blocks = np.zeros((round(seconds / TICK_S), int(TICK_S * RATE), 1), np.float32)
        for block in blocks:
            self.now += TICK_S
            self.speaker._callback(block, len(block), self, None)
            self.floor.hear(room, self.now)
            self.floor.advance(self.now)
        return blocks.ravel()


def silence_before(sound):
    return np.flatnonzero(sound)[0] / RATE


@pytest.mark.parametrize("room", [TALK, LAUGH])
def test_she_reads_on_through_side_talk_with_no_break(monkeypatch, room):
    assert np.array_equal(Stage(monkeypatch).run(5, room), Stage(monkeypatch).run(5))


def test_a_voice_that_stands_out_makes_her_softer_at_once_and_not_for_long(monkeypatch):
    usual, stage = Stage(monkeypatch).run(4), Stage(monkeypatch)
    share = np.concatenate([stage.run(1), stage.run(3, BARGING)])[RATE:] / usual[RATE:]
    assert share[RATE // 20 : RATE].max() < 10 ** (-12 / 20)
    assert share.min() > 0.1
    assert share[-RATE // 2 :].min() == 1


def test_her_reply_is_at_full_volume(monkeypatch):
    stage = Stage(monkeypatch)
    stage.run(1, BARGING)
    stage.floor.attend(stage.now)
    stage.floor.reply()
    assert stage.run(0.1)[-1] == pytest.approx(0.29, abs=0.01)


@pytest.mark.parametrize(
    ("wait", "room", "lasts", "starts"),
    [
        ("for a laugh", LAUGH, 4, 4),
        ("for a laugh", LAUGH, 9, 6),
        ("for a laugh", QUIET, 1, 0),
        ("for a laugh", TALK, 4, 0),
        ("for a gap", TALK, 1, 1),
        ("for a gap", TALK, 9, 1.5),
    ],
)
def test_she_waits_for_a_laugh_or_a_gap_and_then_goes_straight_on(monkeypatch, wait, room, lasts, starts):
    stage = Stage(monkeypatch, wait=wait)
    assert silence_before(np.concatenate([stage.run(lasts, room), stage.run(1)])) == pytest.approx(
        starts, abs=0.1
    )


def test_a_line_begun_just_before_a_late_laugh_is_said_again_after_it(monkeypatch):
    stage = Stage(monkeypatch, wait="for a laugh")
    stage.run(0.5)
    assert not stage.run(3, LAUGH)[RATE // 10 :].any()
    rest = stage.run(5)
    assert (rest[rest > 0][0], rest.max()) == pytest.approx((0.1, 0.8), abs=0.01)


def test_a_loud_line_is_bent_and_not_clipped(monkeypatch):
    sound = Stage(monkeypatch, volume=1.5).run(5)
    assert sound[sound > 0][0] == pytest.approx(0.15, abs=0.01)
    assert 0.95 < sound.max() < 1
