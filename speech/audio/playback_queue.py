"""Lines are played in order. Each gives way to someone who speaks, and then carries on."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np
from msgspec import Struct

from speech.audio.devices import Speaker
from speech.audio.samples import RATE, Samples, limited

# A line gives way this long and this often. Less cuts a move off, and more lets laughter hold it up.
YIELD_S, MOST_STOPS = 5.0, 3
TALK_ON_S = 8.0  # Past those limits people are just chatting, so the host talks on for a while.
RESUME_S = 0.15  # A line that gave way waits for this much quiet, so that a move can hush it instead.
REWIND_S = (0.3, 1.2)  # A line resumes from the quietest moment this far before its stop.
_GAP = RATE // 25  # Two words have at least about this many silent samples between them.


class QueuedSound(Struct, eq=False):
    sound: Future[Samples]
    volume: float
    done: Callable[[bool], None]
    resume_at: int = 0
    playing: bool = False
    stops: int = 0
    waited: float = 0.0
    not_before: float = 0.0


class PlaybackQueue:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._lines: deque[QueuedSound] = deque()
        self._lock = threading.Lock()
        self._talks_on_until = self._last_advance = 0.0
        self.has_lines = threading.Event()

    @property
    def idle(self) -> bool:
        return not self._lines

    def add(self, line: QueuedSound) -> None:
        with self._lock:
            self._lines.append(line)
            self.has_lines.set()

    def clear(self) -> None:
        with self._lock:
            self._lines.clear()
            self._speaker.hush()

    def advance(self, now: float, talking: bool) -> tuple[QueuedSound, bool] | None:
        """Call this often while there are lines. It returns a finished line, and whether it was spoken."""
        with self._lock:
            if not self._lines:
                self.has_lines.clear()
                self._last_advance = 0.0
                return None
            passed, self._last_advance = now - (self._last_advance or now), now
            yielding = talking and now >= self._talks_on_until
            spoken = self._advance(self._lines[0], now, passed, yielding)
            return None if spoken is None else (self._lines.popleft(), spoken)

    def _advance(self, line: QueuedSound, now: float, passed: float, yielding: bool) -> bool | None:
        if not self._speaker.alive:
            self._speaker.hush()
            return False
        if not line.sound.done():
            return None
        if line.sound.exception() or not len(sound := line.sound.result()):
            return False
        if line.playing and not self._speaker.busy:
            return True
        if not yielding:
            if not line.playing and now >= line.not_before:
                self._speaker.play(limited(sound[line.resume_at :] * np.float32(line.volume)), RATE)
                line.playing = True
        elif line.waited >= YIELD_S or (line.playing and line.stops >= MOST_STOPS):
            self._talks_on_until = now + TALK_ON_S
        elif not line.playing:
            line.waited, line.not_before = line.waited + passed, now + RESUME_S
        elif unsaid := int(self._speaker.hush() * RATE):
            line.resume_at, line.playing = _gap_before(sound, len(sound) - unsaid), False
            line.stops, line.not_before = line.stops + 1, now + RESUME_S
        return None


def _gap_before(sound: Samples, stopped: int) -> int:
    latest, earliest = (stopped - int(seconds * RATE) for seconds in REWIND_S)
    if earliest <= 0:
        return 0
    starts = range(earliest, latest, _GAP // 2)
    return min(starts, key=lambda at: np.abs(sound[at : at + _GAP]).max()) + _GAP // 2
