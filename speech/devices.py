"""The speaker and the microphone: each one stream, at the device's own rate, that can be lost and reopened.

Their callbacks run on PortAudio's threads, and only copy.
"""

import contextlib
import queue
import re
import threading
import time
from collections import deque
from typing import Any

import numpy as np
from msgspec import Struct

from speech import samples
from speech.errors import SpeechError
from speech.samples import Samples

BLOCK_S = 0.032
OUTPUT_LATENCY_S = 0.064  # less stutters on a busy machine; more is slower to start and to hush
STALL_S = 3.0  # an unplugged device just stops calling back; less would mistake a busy machine for that
ZEROS_S = 5.0  # a real microphone always hisses a little
FADE_S = 0.008  # a line that is cut off any faster clicks
BACKLOG_S = 10.0  # of sound kept while the recognizer is busy

_NOTHING: Samples = np.zeros(0, np.float32)
_BLUETOOTH = re.compile(r"bluetooth|bluez|airpods|hands-?free|buds", re.IGNORECASE)
_WIRED = re.compile(r"built-?in|internal|macbook|imac|array|usb", re.IGNORECASE)


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise SpeechError(
            "PortAudio is missing, so there is no sound: install it (on Debian, libportaudio2)."
        ) from error
    return sounddevice


def rescan() -> None:
    """PortAudio lists devices once, and sounddevice has no public way to ask again. Close streams first."""
    library = portaudio()
    with contextlib.suppress(library.PortAudioError):
        library._terminate()
    with contextlib.suppress(library.PortAudioError):
        library._initialize()


def choose_microphone(default: dict[str, Any], devices: list[dict[str, Any]]) -> dict[str, Any]:
    """Opening a Bluetooth speaker's microphone would drop the speaker to telephone quality."""
    # Many go by a brand name alone, and only their low rate gives them away.
    if _BLUETOOTH.search(default["name"]) or default["default_samplerate"] <= 16_000:
        wired = (d for d in [default, *devices] if d["max_input_channels"] and _WIRED.search(d["name"]))
        return next(wired, default)
    return default


class _Device:
    def __init__(self) -> None:
        self.rate = 0
        self._stream: Any = None
        self._running = False
        self._latency = 0.0
        self._called = 0.0

    @property
    def alive(self) -> bool:
        return self._running and time.monotonic() - self._called < STALL_S

    def open(self) -> None:
        """Leaves it not `alive` if there is no such device."""
        self.close()
        library = portaudio()
        with contextlib.suppress(library.PortAudioError):
            kind, device, latency = self._choose(library)
            self.rate = int(device["default_samplerate"])
            stream = kind(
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

    def _choose(self, library: Any) -> tuple[Any, dict[str, Any], float | str]:
        raise NotImplementedError

    def _callback(self, data: Samples, frames: int, times: Any, status: Any) -> None:
        raise NotImplementedError


class Speaker(_Device):
    """Plays silence between lines: an idle Bluetooth speaker would lose the next line's first second."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._rest = self._chime = _NOTHING
        self._audible_until = 0.0
        # For the echo canceller. Two columns: all that was played, and the voice alone.
        self.played: deque[Samples] = deque(maxlen=int(STALL_S / BLOCK_S))

    @property
    def busy(self) -> bool:
        """Until the last sample has left the speaker, not merely this process."""
        with self._lock:
            return len(self._rest) > 0 or time.monotonic() < self._audible_until

    def play(self, sound: Samples, rate: int) -> None:
        sound = samples.resample(sound, rate, self.rate)
        with self._lock:
            self._rest = sound

    def chime(self, sound: Samples, rate: int) -> None:
        sound = samples.resample(sound, rate, self.rate)
        with self._lock:
            shorter, longer = sorted((self._chime, sound), key=len)
            self._chime = longer + np.pad(shorter, (0, len(longer) - len(shorter)))

    def hush(self) -> float:
        """Returns how many seconds were still to be played."""
        with self._lock:
            rest, fading = self._rest, self._rest[: int(FADE_S * self.rate)]
            self._rest = fading * np.linspace(1, 0, len(fading), dtype=np.float32)
        return len(rest) / (self.rate or 1)

    def _choose(self, library: Any) -> tuple[Any, dict[str, Any], float | str]:
        return library.OutputStream, library.query_devices(kind="output"), OUTPUT_LATENCY_S

    def _callback(self, data: Samples, frames: int, times: Any, status: Any) -> None:
        self._called = time.monotonic()
        with self._lock:
            voice, self._rest = self._rest[:frames], self._rest[frames:]
            chime, self._chime = self._chime[:frames], self._chime[frames:]
            if len(voice):
                # Some drivers give no times, and some a better figure than the stream's nominal latency.
                ahead = times.outputBufferDacTime - times.currentTime
                delay = ahead if 0 < ahead < STALL_S else self._latency
                self._audible_until = self._called + delay + len(voice) / self.rate
        both = np.zeros((frames, 2), np.float32)
        both[: len(voice)] = voice[:, None]
        if len(chime):
            both[: len(chime), 0] += chime
            both[:, 0] = samples.limited(both[:, 0])
        data[:, 0] = both[:, 0]
        self.played.append(both)


class Block(Struct, frozen=True):
    sound: Samples
    rate: int
    number: int  # a gap means that sound was lost
    played: list[Samples]  # by the speaker, since the last block


class Microphone(_Device):
    def __init__(self, played: deque[Samples]) -> None:
        super().__init__()
        self._played = played
        self.blocks: queue.Queue[Block] = queue.Queue(int(BACKLOG_S / BLOCK_S))
        self._count = 0
        self._zeros = 0.0

    @property
    def only_zeros(self) -> bool:
        """Muted, or denied by macOS."""
        return self._zeros > ZEROS_S

    def _choose(self, library: Any) -> tuple[Any, dict[str, Any], float | str]:
        self._count += 1
        device = choose_microphone(library.query_devices(kind="input"), list(library.query_devices()))
        return library.InputStream, device, "high"

    def _callback(self, data: Samples, frames: int, times: Any, status: Any) -> None:
        self._called = time.monotonic()
        self._count += 1
        seconds = frames / self.rate
        # Once it has been heard to work, zeros are a noise gate doing its job.
        self._zeros = -np.inf if data.any() else self._zeros + seconds
        played = [self._played.popleft() for _ in range(len(self._played))]
        with contextlib.suppress(queue.Full):
            self.blocks.put_nowait(Block(data[:, 0].copy(), self.rate, self._count, played))
