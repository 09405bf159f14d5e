"""A check-up plays a sound, and measures how much the microphone picks up and how late the echo is."""

import numpy as np
import soxr
from msgspec import Struct

from speech.audio import devices
from speech.audio.samples import RATE, Samples
from speech.errors import SpeechError

QUIET_S = 2.5  # This much is recorded before the sound, and again after it to catch a late speaker.


class Levels(Struct, frozen=True):
    """Levels are in decibels below full scale, so pure silence is minus infinity."""

    quiet: float
    loudest: float
    echo_delay_s: float | None  # There is no delay when the sound cannot be found in the recording.


def missing_devices() -> list[str]:
    found = devices.portaudio().query_devices()
    return [
        kind for kind in ("input", "output") if not any(device[f"max_{kind}_channels"] for device in found)
    ]


def play(sound: Samples, speaker: str | None = None) -> None:
    library = devices.portaudio()
    try:
        sink = devices.pick("speaker", speaker and devices.full_name("speaker", speaker))
        rate = int(sink["default_samplerate"])
        played = soxr.resample(np.pad(sound, (0, RATE // 2)), RATE, rate)
        library.play(played, rate, blocking=True, latency="high", device=sink["index"])
    except library.PortAudioError as error:
        raise SpeechError(f"The speaker could not be opened ({error}).") from error


def measure(sound: Samples, speaker: str | None = None, microphone: str | None = None) -> Levels:
    library = devices.portaudio()
    try:
        source = devices.pick("microphone", microphone and devices.full_name("microphone", microphone))
        sink = devices.pick("speaker", speaker and devices.full_name("speaker", speaker))
        rate, both = int(source["default_samplerate"]), (source["index"], sink["index"])
        played = np.pad(soxr.resample(sound, RATE, rate), int(QUIET_S * rate))
        heard = library.playrec(played, rate, channels=1, blocking=True, latency="high", device=both)[:, 0]
    except library.PortAudioError as error:
        advice = f" {devices.BLOCKED_BY_WINDOWS}" * devices.is_blocked_by_windows(error)
        raise SpeechError(f"The sound devices could not be opened ({error}).{advice}") from error
    size = 2 * len(heard)
    cross = np.fft.rfft(heard, size) * np.conj(np.fft.rfft(played, size))
    correlation = np.abs(np.fft.irfft(cross)[: int(QUIET_S * rate)])
    found = correlation.max() > 0.1 * np.linalg.norm(heard) * np.linalg.norm(played)
    quiet = float(np.sqrt(np.mean(heard[: int(QUIET_S * rate)] ** 2)))
    with np.errstate(divide="ignore"):
        quiet_db, loudest_db = 20 * np.log10([quiet, np.abs(heard).max()])
    return Levels(float(quiet_db), float(loudest_db), int(correlation.argmax()) / rate if found else None)
