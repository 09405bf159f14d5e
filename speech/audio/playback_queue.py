"""Lines are played in order, as loud and as soon as the turn-taking policy allows."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import numpy as np
from msgspec import Struct

from speech.audio.devices import Speaker
from speech.audio.samples import RATE, Samples, limited
from speech.audio.turn_taking import Room, TurnTaking, Wait


class QueuedSound(Struct, eq=False):
    sound: Future[Samples]
    volume: float
    done: Callable[[bool], None]
    playing: bool = False
    gave_way: bool = False


class QueuedWait(Struct, eq=False):
    why: Wait
    since: float
    done: Callable[[], None]


class PlaybackQueue:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker, self._turns = speaker, TurnTaking()
        self._lines: deque[QueuedSound | QueuedWait] = deque()
        self._lock = threading.Lock()
        self.has_lines = threading.Event()

    @property
    def idle(self) -> bool:
        return not self._lines

    def add(self, line: QueuedSound | QueuedWait) -> None:
        with self._lock:
            self._lines.append(line)
            self.has_lines.set()

    def clear(self) -> None:
        with self._lock:
            self._lines.clear()
            self._speaker.hush()

    def hear(self, room: Room, now: float) -> None:
        with self._lock:
            self._turns.hear(room, now)
            self._speaker.gain = self._turns.gain(now)

    def attend(self, now: float) -> None:
        with self._lock:
            self._turns.attend(now)

    def reply(self) -> None:
        with self._lock:
            self._turns.reply()

    def advance(self, now: float) -> Callable[[], None] | None:
        """Call this often while there are lines. When one is over, it returns the call that says so."""
        with self._lock:
            if not self._lines:
                self.has_lines.clear()
                return None
            line, self._speaker.gain = self._lines[0], self._turns.gain(now)
            if isinstance(line, QueuedWait):
                done = None if self._turns.waits(line.why, line.since, now) else line.done
            else:
                done = None if (spoken := self._advance(line, now)) is None else partial(line.done, spoken)
            if done:
                self._lines.popleft()
            return done

    def _advance(self, line: QueuedSound, now: float) -> bool | None:
        if not self._speaker.alive:
            self._speaker.hush()
            return False
        if not line.sound.done():
            return None
        if line.sound.exception() or not len(sound := line.sound.result()):
            return False
        if line.playing and not self._speaker.busy:
            return True
        if self._turns.gives_way(now, is_waiting=not line.playing):
            if line.playing and not line.gave_way and self._speaker.hush():
                line.playing, line.gave_way = False, True
        elif not line.playing:
            self._speaker.play(limited(sound * np.float32(line.volume)), RATE)
            line.playing = True
        return None
