"""The speaker and the microphone are chosen together, reopened when lost, and taken back on return.

One thread opens and closes both, through `maintain`. Other threads hand their requests to it.
"""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future

from speech.audio import devices
from speech.errors import SpeechError
from speech.status import DeviceKind

RETRY_S = 2.0
# Finding a device that was just plugged in means closing the others for a moment, so it is done seldom.
RESCAN_S = 15.0
RESCAN_IN_MUSIC_S = 60.0  # Music must fade out for it, so then it is done more seldom still.
REQUEST_TIMEOUT_S = 15.0


class DevicePair:
    def __init__(self, speaker: str | None, microphone: str | None) -> None:
        self.speaker = devices.Speaker()
        self.microphone = devices.Microphone(self.speaker.played)
        self.speaker.wanted, self.microphone.wanted = speaker, microphone
        self._both = (self.speaker, self.microphone)
        self.names: dict[DeviceKind, list[str]] = {"speaker": [], "microphone": []}
        self._requests: queue.SimpleQueue[tuple[Callable[[], None], Future[None]]] = queue.SimpleQueue()
        self._tried = self._scanned = 0.0

    @property
    def needs_silence(self) -> bool:
        """Whether a missing device has waited too long for a break in the music."""
        is_missing = any(device.stands_in or not device.alive for device in self._both)
        return is_missing and time.monotonic() - self._scanned > RESCAN_IN_MUSIC_S

    def choose(self, kind: DeviceKind, name: str | None) -> None:
        """None is the system's choice. A device that will not open raises SpeechError, and the old stays."""
        device = self.speaker if kind == "speaker" else self.microphone

        def switch() -> None:
            if name is not None and name not in self.names[kind]:
                raise SpeechError(f"There is no {kind} called {name}.")
            old, device.wanted = device.wanted, name
            device.open()
            if name is not None and not device.alive:
                device.wanted = old
                device.open()
                raise SpeechError(f"{name} could not be opened. Another program may be using it.")

        self._request(switch)

    def scan(self) -> None:
        self._request(self._reopen)

    def _request(self, job: Callable[[], None]) -> None:
        done: Future[None] = Future()
        self._requests.put((job, done))
        try:
            done.result(REQUEST_TIMEOUT_S)
        except TimeoutError as error:
            done.cancel()
            raise SpeechError("The sound system is not answering. Try again in a moment.") from error

    def open(self) -> None:
        self.names = {device.kind: list(devices.connected(device.kind)) for device in self._both}
        for device in self._both:
            device.open()
        self._tried = self._scanned = time.monotonic()

    def close(self) -> None:
        for device in self._both:
            device.close()

    def maintain(self, *, quiet: bool) -> None:
        """Call this often. When it is `quiet`, nobody would notice a break in the sound."""
        while not self._requests.empty():
            job, done = self._requests.get()
            if done.set_running_or_notify_cancel():
                try:
                    job()
                    done.set_result(None)
                except SpeechError as error:
                    done.set_exception(error)
        now = time.monotonic()
        lost = [device for device in self._both if not device.alive]
        if lost and now - self._tried > RETRY_S:
            self._tried = now
            if len(lost) == 2 or (quiet and now - self._scanned > RESCAN_S):
                self._reopen()
            else:
                lost[0].open()
        elif quiet and now - self._scanned > RESCAN_S and any(device.stands_in for device in self._both):
            self._reopen()  # macOS and Windows show a device that is back only to a restarted PortAudio.
        elif self.microphone.bandwidth.is_narrow and self.microphone.name not in self.microphone.narrow:
            self.microphone.narrow.add(self.microphone.name)
            if self.microphone.wanted is None:
                self.microphone.open()

    def _reopen(self) -> None:
        self.close()
        devices.rescan()
        self.open()
