"""Times are read from a recording of the room, from which the players' own sound is subtracted."""

import tempfile
import time
from collections.abc import Callable

import numpy as np
import soundfile

from speech.audio.samples import HEARING_RATE, RATE, Samples, resample
from tests.audio import ROOM_RATE, PrivatePulse, synthesize

AUDIBLE = 0.01
CHIMES_ABOVE = 600  # Only lower sound counts as the host's, since a chime is no spoken reply.
BREAK_S = 0.35  # Her own words are never further apart than this.
WINDOW = ROOM_RATE // 50


def spoken(text: str, voice: str | None = None) -> Samples:
    sound = resample(synthesize(text, voice), RATE, ROOM_RATE)
    loud = np.flatnonzero(np.abs(sound) > AUDIBLE)
    return sound[loud[0] : loud[-1]] / 2


def in_the_room(sound: Samples) -> Samples:
    return resample(sound, HEARING_RATE, ROOM_RATE)


def recording(pulse: PrivatePulse, meanwhile: Callable[[], object]) -> np.ndarray:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        with pulse.record(file.name):
            time.sleep(0.2)
            meanwhile()
        return soundfile.read(file.name)[0]


def start_of(sound: np.ndarray, room: np.ndarray) -> int:
    size = 1 << (len(room) + len(sound)).bit_length()
    return int(np.fft.irfft(np.fft.rfft(room, size) * np.fft.rfft(sound, size).conj())[: len(room)].argmax())


def without(sound: Samples, room: np.ndarray) -> tuple[np.ndarray, int]:
    """Returns the host's part of the recording, and the sample at which the sound started."""
    start, room = start_of(sound, room), room.copy()
    room[start : start + len(sound)] -= sound[: len(room) - start]
    return room, start


def audible(host: np.ndarray, start: int = 0, least: float = AUDIBLE) -> np.ndarray:
    """Returns the moments at which her voice sounded, in seconds from the start."""
    size = 1 << len(host).bit_length()
    low = np.clip((CHIMES_ABOVE - np.fft.rfftfreq(size, 1 / ROOM_RATE)) / 200, 0, 1)
    voice = np.fft.irfft(np.fft.rfft(host, size) * low)[: len(host)]
    return (np.flatnonzero(np.abs(voice) > least) - start) / ROOM_RATE


def reply_time(pulse: PrivatePulse, sound: Samples) -> float:
    """Infinite if there was no reply."""
    room = recording(pulse, lambda: (pulse.play(sound), time.sleep(2)))
    moments = audible(*without(sound, room)) - len(sound) / ROOM_RATE
    return float(moments[moments > 0].min(initial=np.inf))


def softer_after(host: np.ndarray, start: int, undisturbed: np.ndarray, decibels: float) -> float:
    """Returns how long after the start she was this much softer than in a quiet room, saying the same."""
    first = int(np.flatnonzero(np.abs(host) > AUDIBLE)[0])
    usual = undisturbed[start_of(host[first:start], undisturbed) + start - first :]
    count = min(len(usual), len(host) - start) // WINDOW
    now, then = (
        (one[: count * WINDOW].reshape(-1, WINDOW) ** 2).mean(axis=1) for one in (host[start:], usual)
    )
    softer = np.flatnonzero((then > AUDIBLE**2) & (now < then / 10 ** (decibels / 10)))
    return float(softer[0] * WINDOW / ROOM_RATE) if len(softer) else np.inf
