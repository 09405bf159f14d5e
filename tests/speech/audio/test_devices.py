"""Choosing, losing and regaining devices, on a PortAudio that lists them only when it starts."""

import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest

from speech.audio import device_pair, devices
from speech.audio.bandwidth import Bandwidth
from speech.audio.device_pair import DevicePair
from speech.audio.samples import RATE, resample
from speech.errors import SpeechError
from tests.audio import synthesize


class PortAudio:
    class PortAudioError(Exception):
        pass

    default = SimpleNamespace(hostapi=0)

    def __init__(self, *names):
        self.plugged, self.failures, self.blocked = list(names), 0, False
        self._initialize()

    def _terminate(self):
        self._listed = None

    def _initialize(self):
        if self.failures:
            self.failures -= 1
            raise self.PortAudioError("Error initializing PortAudio", -9999)
        self._listed = list(self.plugged)

    def query_devices(self, kind=None):
        if self._listed is None:
            raise self.PortAudioError("PortAudio not initialized", -10000)
        both = {"max_input_channels": 1, "max_output_channels": 1, "hostapi": 0}
        both |= {"default_samplerate": 48_000, "default_low_output_latency": 0.01}
        found = [{"name": name, "index": at, **both} for at, name in enumerate(self._listed)]
        return found[0] if kind else found

    def OutputStream(self, device, **_):
        if self._listed[device] not in self.plugged:
            raise self.PortAudioError("Device unavailable", -9985)
        return SimpleNamespace(latency=0.01, start=print, close=print)

    def InputStream(self, device, **_):
        if self.blocked:
            raise self.PortAudioError("Error opening InputStream", -9999, (2, 1, "MME error 1"))
        return self.OutputStream(device)


@pytest.fixture
def system(monkeypatch):
    monkeypatch.setitem(
        sys.modules, "sounddevice", system := PortAudio("Headset (JBL Fl", "Built-in", "Jabra")
    )
    for wait in ("RETRY_S", "RESCAN_S"):
        monkeypatch.setattr(device_pair, wait, 0)
    return system


def keep_up(pair, times=2):
    for _ in range(times):
        time.sleep(0.001)
        pair.maintain(quiet=True)


@pytest.mark.parametrize("kind", ["speaker", "microphone"])
def test_a_chosen_device_is_taken_back_when_it_returns(system, kind):
    pair = DevicePair(**{"speaker": None, "microphone": None, kind: "Jabra"})
    pair.open()
    device = getattr(pair, kind)
    system.plugged.remove("Jabra")
    device._on_finished()
    keep_up(pair)
    assert (device.name, device.alive) == ("Headset (JBL Fl", True)
    system.plugged.append("Jabra")
    pair.maintain(quiet=False)
    assert device.name != "Jabra"
    keep_up(pair)
    assert (device.name, device.alive) == ("Jabra", True)


def test_a_failed_restart_is_tried_again(system):
    pair = DevicePair("Jabra", None)
    pair.open()
    system.failures = 2
    pair.speaker._on_finished()
    keep_up(pair)
    assert (pair.speaker.alive, pair.names["speaker"]) == (False, [])
    keep_up(pair)
    assert (pair.speaker.name, pair.speaker.alive, pair.microphone.alive) == ("Jabra", True, True)


@pytest.mark.parametrize(("platform", "is_named"), [("win32", True), ("linux", False)])
def test_a_microphone_that_windows_blocks_is_known_for_that(system, monkeypatch, platform, is_named):
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform=platform))
    system.blocked, pair = True, DevicePair(None, None)
    pair.open()
    assert (pair.microphone.alive, pair.microphone.is_blocked) == (False, is_named)
    assert "Let desktop apps access your microphone" in devices.BLOCKED_BY_WINDOWS


def listened_to(bandwidth, link_rate):
    """Speech and a little hiss pass a link of this rate, and the system hands them on at 48 kHz."""
    speech = resample(synthesize("Could you pass the potatoes, please? " * 4), RATE, 48_000) / 4
    speech += np.random.default_rng(0).normal(0, 3e-4, len(speech))
    sound = resample(resample(speech, 48_000, link_rate), link_rate, 48_000)
    for block in sound[: len(sound) // 768 * 768].reshape(-1, 768):
        bandwidth.add_speech(block, 48_000)
    return bandwidth


@pytest.mark.parametrize(("link_rate", "is_narrow"), [(8000, True), (16_000, True), (44_100, False)])
def test_a_telephones_band_is_told_by_its_sound(link_rate, is_narrow):
    assert listened_to(Bandwidth(), link_rate).is_narrow == is_narrow


@pytest.mark.parametrize(("chosen", "used"), [(None, "Built-in"), ("Headset (JBL Fl", "Headset (JBL Fl")])
def test_a_microphone_that_sounds_like_bluetooth_is_left_unless_it_was_chosen(system, chosen, used):
    pair = DevicePair(None, chosen)
    pair.open()
    listened_to(pair.microphone.bandwidth, 16_000)
    keep_up(pair)
    assert pair.microphone.name == used


def test_a_bluetooth_microphone_is_passed_over():
    airpods, built_in, podcast = found = [
        {"name": name, "max_input_channels": 1, "default_samplerate": 48_000}
        for name in ("Tom's AirPods", "MacBook Air Microphone", "Yeti")
    ]
    assert devices.choose_microphone(airpods, found) is built_in
    assert devices.choose_microphone(airpods, [airpods]) is airpods
    assert devices.choose_microphone(podcast, found) is podcast


@pytest.mark.parametrize(("lowest", "asked"), [(0.09, 0.09), (0.009, 0.032)])
def test_the_speaker_is_not_asked_for_less_latency_than_its_driver_has(lowest, asked):
    assert devices.output_latency({"default_low_output_latency": lowest}) == asked


def test_a_device_is_named_by_any_part_of_its_name(monkeypatch):
    names = ["Speakers", "Speakers (USB)", "Jabra 510 (USB)"]
    monkeypatch.setattr(devices, "connected", lambda _: dict.fromkeys(names))
    assert [devices.full_name("speaker", part) for part in ("speakers", " jabra")] == names[::2]
    with pytest.raises(SpeechError, match=r"Several speakers are called 'usb': choose from 'Speakers \(USB"):
        devices.full_name("speaker", "usb")
    with pytest.raises(SpeechError, match="no speaker called 'Bose': choose from 'Speakers', "):
        devices.full_name("speaker", "Bose")
