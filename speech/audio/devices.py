"""The speaker and the microphone are each one stream, at its own rate, that can be lost and reopened.

Their callbacks run on PortAudio's threads, and only mix and copy.
"""

import contextlib
import queue
import re
import sys
import threading
import time
from collections import deque
from collections.abc import Collection
from typing import Any, ClassVar

import numpy as np
from msgspec import Struct

from speech.audio import samples
from speech.audio.bandwidth import Bandwidth
from speech.audio.mixer import Mixer
from speech.audio.samples import Samples
from speech.errors import SpeechError
from speech.status import DeviceKind

BLOCK_S = 0.016
OUTPUT_LATENCY_S = 0.032  # Less latency stutters on a busy machine, and more is slower to start and hush.
STALL_S = 3.0  # An unplugged device just stops calling back, but so does a busy machine for a moment.
ZEROS_S = 5.0  # A real microphone always hisses a little.
LONGEST_BUFFER_S = 0.3  # Any further delay is measured by its echo, since few drivers report it.
BACKLOG_S = 10.0  # This much sound is kept while the recognizer is busy.
METER_RANGE_DB = 60.0
METER_FALL = 0.9  # The meter keeps this share from block to block, so a page that looks seldom sees a word.

UNANTICIPATED_HOST_ERROR = -9999  # This is all that PortAudio says of a microphone that Windows blocks.
BLOCKED_BY_WINDOWS = (
    "Windows may be blocking the microphone: in Settings, under Privacy & security, Microphone, turn on "
    "“Let desktop apps access your microphone”."
)

_DIRECTIONS = {"speaker": "output", "microphone": "input"}
_BLUETOOTH = re.compile(r"bluetooth|bluez|airpods|hands-?free|buds", re.IGNORECASE)
_WIRED = re.compile(r"built-?in|internal|macbook|imac|array|usb", re.IGNORECASE)


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        fix = "install it (on Debian, libportaudio2)"
        raise SpeechError(f"PortAudio is missing, so there is no sound: {fix}.") from error
    return sounddevice


def rescan() -> None:
    """PortAudio lists devices once, and sounddevice has no public way to ask again. Close streams first."""
    library = portaudio()
    with contextlib.suppress(library.PortAudioError):
        library._terminate()
    with contextlib.suppress(library.PortAudioError):
        library._initialize()


def connected(kind: DeviceKind) -> dict[str, dict[str, Any]]:
    """Windows lists each device once for each of its interfaces, so only the default one counts."""
    library = portaudio()
    try:
        return {
            device["name"]: device
            for device in library.query_devices()
            if device[f"max_{_DIRECTIONS[kind]}_channels"] and device["hostapi"] == library.default.hostapi
        }
    except library.PortAudioError:  # It has failed to restart, and will be tried again.
        return {}


def is_blocked_by_windows(error: Exception) -> bool:
    return sys.platform == "win32" and UNANTICIPATED_HOST_ERROR in error.args[1:2]


def full_name(kind: DeviceKind, part: str) -> str:
    names, wanted = list(connected(kind)), part.strip().casefold()
    found = [name for name in names if name.casefold() == wanted]
    found = found or [name for name in names if wanted in name.casefold()]
    if len(found) == 1:
        return found[0]
    if not names:
        raise SpeechError(f"There is no {kind} called {part!r}, nor any other: connect one.")
    problem = f"Several {kind}s are" if found else f"There is no {kind}"
    raise SpeechError(f"{problem} called {part!r}: choose from {', '.join(map(repr, found or names))}.")


def pick(kind: DeviceKind, name: str | None, narrow: Collection[str] = ()) -> dict[str, Any]:
    """The system's choice stands in while no device has that name. PortAudioError may be raised."""
    if name in (found := connected(kind)):
        return found[name]
    default: dict[str, Any] = portaudio().query_devices(kind=_DIRECTIONS[kind])
    return choose_microphone(default, list(found.values()), narrow) if kind == "microphone" else default


def output_latency(device: dict[str, Any]) -> float:
    """A driver that is asked for less than its own lowest latency stutters, and Windows' is 90 ms."""
    return max(OUTPUT_LATENCY_S, float(device["default_low_output_latency"]))


def choose_microphone(
    default: dict[str, Any], devices: list[dict[str, Any]], narrow: Collection[str] = ()
) -> dict[str, Any]:
    """A Bluetooth speaker's microphone drops the speaker to telephone quality, so another is preferred.

    Linux hides such a name and Windows cuts it short. `narrow` names those that their sound has given away.
    """

    def is_suspect(device: dict[str, Any]) -> bool:
        name = device["name"]
        return bool(name in narrow or _BLUETOOTH.search(name) or device["default_samplerate"] <= 16_000)

    wired = (one for one in devices if _WIRED.search(one["name"]) and not is_suspect(one))
    return next(wired, default) if is_suspect(default) else default


class _Device:
    kind: ClassVar[DeviceKind]

    def __init__(self) -> None:
        self.wanted: str | None = None  # None leaves the choice to the system.
        self.name = ""
        self.rate = 0
        self.narrow: set[str] = set()  # These devices have sounded like a telephone.
        self.is_blocked = False
        self._stream: Any = None
        self._running = False
        self._latency = 0.0
        self._called = 0.0

    @property
    def alive(self) -> bool:
        return self._running and time.monotonic() - self._called < STALL_S

    @property
    def stands_in(self) -> bool:
        return self.wanted not in (None, self.name)

    def open(self) -> None:
        self.close()
        try:
            self._open(portaudio())
            self.is_blocked = False
        except portaudio().PortAudioError as error:
            self.is_blocked = is_blocked_by_windows(error)

    def _open(self, library: Any) -> None:
        device = pick(self.kind, self.wanted, self.narrow)
        stream_type, latency = self._get_ready(library, device)
        self.name, self.rate = device["name"], int(device["default_samplerate"])
        stream = stream_type(
            device=device["index"],
            samplerate=self.rate,
            blocksize=int(BLOCK_S * self.rate),
            channels=1,
            dtype="float32",
            latency=latency,
            callback=self._callback,
            finished_callback=self._on_finished,
        )
        self._latency = stream.latency
        try:
            stream.start()
        except library.PortAudioError:
            stream.close()
            raise
        self._called, self._stream, self._running = time.monotonic(), stream, True

    def close(self) -> None:
        stream, self._stream, self._running = self._stream, None, False
        if stream:
            stream.close()

    def _on_finished(self) -> None:
        self._running = False

    def _get_ready(self, library: Any, device: dict[str, Any]) -> tuple[Any, float | str]:
        raise NotImplementedError

    def _callback(self, data: Samples, frames: int, times: Any, status: Any) -> None:
        raise NotImplementedError


class Speaker(_Device):
    """Silence is played between lines, or an idle Bluetooth speaker would lose a line's first second."""

    kind = "speaker"

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._mixer = Mixer(samples.RATE)
        self._audible_until = 0.0
        self.gain = 1.0
        self.played: deque[Samples] = deque(maxlen=int(STALL_S / BLOCK_S))  # These are the mixer's blocks.

    @property
    def busy(self) -> bool:
        """A line lasts until its last sample has left the speaker, not merely this process."""
        with self._lock:
            return self._mixer.voice_left > 0 or time.monotonic() < self._audible_until

    @property
    def is_silent(self) -> bool:
        with self._lock:
            return self._mixer.is_silent

    def play(self, sound: Samples, rate: int) -> None:
        sound = samples.resample(sound, rate, self.rate)
        with self._lock:
            self._mixer.say(sound)

    def play_effect(self, sound: Samples, rate: int) -> None:
        sound = samples.resample(sound, rate, self.rate)
        with self._lock:
            self._mixer.add_effect(sound)

    def set_music(self, loop: Samples | None, volume: float) -> None:
        """The loop is at the speaker's own rate."""
        with self._lock:
            self._mixer.set_music(loop, volume)

    def hush(self) -> float:
        """The result is how many seconds were still to be played."""
        with self._lock:
            left = self._mixer.voice_left
            self._mixer.hush()
        return left / (self.rate or 1)

    def _get_ready(self, library: Any, device: dict[str, Any]) -> tuple[Any, float | str]:
        if (rate := int(device["default_samplerate"])) != self.rate:
            with self._lock:
                self._mixer = Mixer(rate)
        return library.OutputStream, output_latency(device)

    def _callback(self, data: Samples, frames: int, times: Any, status: Any) -> None:
        self._called = time.monotonic()
        with self._lock:
            if spoken := min(frames, self._mixer.voice_left):
                # Some drivers give no times, and some a better figure than the stream's nominal latency.
                ahead = times.outputBufferDacTime - times.currentTime
                delay = min(ahead if ahead > 0 else self._latency, LONGEST_BUFFER_S)
                self._audible_until = self._called + delay + spoken / self.rate
            self._mixer.gain = self.gain
            both = self._mixer.mix(frames)
        data[:, 0] = both[:, 0]
        self.played.append(both)


class Block(Struct, frozen=True):
    sound: Samples
    rate: int
    number: int  # A gap in the numbers means that sound was lost.
    played: list[Samples]  # The speaker played this since the last block.


class Microphone(_Device):
    kind = "microphone"

    def __init__(self, played: deque[Samples]) -> None:
        super().__init__()
        self._played = played
        self.blocks: queue.Queue[Block] = queue.Queue(int(BACKLOG_S / BLOCK_S))
        self._count = 0
        self._zeros = self._peak = 0.0
        self.bandwidth = Bandwidth()

    @property
    def level(self) -> float:
        """The loudness runs from 0 to 1, for a meter."""
        decibels = 20 * float(np.log10(self._peak + 1e-9))
        return min(max(1 + decibels / METER_RANGE_DB, 0.0), 1.0) if self.alive else 0.0

    @property
    def only_zeros(self) -> bool:
        """A microphone gives only zeros when it is muted, or denied by macOS."""
        return self._zeros > ZEROS_S

    def _get_ready(self, library: Any, device: dict[str, Any]) -> tuple[Any, float | str]:
        self._count += 1
        if device["name"] != self.name:
            self._zeros, self.bandwidth = 0.0, Bandwidth()
        return library.InputStream, "high"

    def _callback(self, data: Samples, frames: int, times: Any, status: Any) -> None:
        self._called = time.monotonic()
        self._count += 1
        seconds = frames / self.rate
        # Once it has been heard to work, zeros are a noise gate doing its job.
        self._zeros = -np.inf if data.any() else self._zeros + seconds
        self._peak = max(float(np.abs(data).max()), self._peak * METER_FALL)
        played = [self._played.popleft() for _ in range(len(self._played))]
        with contextlib.suppress(queue.Full):
            self.blocks.put_nowait(Block(data[:, 0].copy(), self.rate, self._count, played))
