"""No one guest or stranger may ask so much of the host that the others are kept waiting."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from host.api.running_party import refused


class RateLimit:
    """Each key is allowed so many requests in so many seconds."""

    def __init__(self, most: int, seconds: float, clock: Callable[[], float], message_key: str) -> None:
        self._most, self._seconds, self._clock, self._message_key = most, seconds, clock, message_key
        self._times: dict[object, deque[float]] = {}

    def check(self, key: object) -> None:
        times = self._times.get(key, deque())
        if len(times) == self._most and self._clock() - times[0] < self._seconds:
            raise refused(429, "too_fast", self._message_key)

    def count(self, key: object) -> None:
        self._times.setdefault(key, deque(maxlen=self._most)).append(self._clock())


class ConcurrencyLimit:
    """Only so many requests may wait at once. Each holds a thread, and moves must always find one free."""

    def __init__(self, most: int, message_key: str) -> None:
        self._free, self._message_key = threading.Semaphore(most), message_key

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise refused(429, "too_busy", self._message_key)
        try:
            yield
        finally:
            self._free.release()
