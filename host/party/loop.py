"""Moves, timers and the end of playback all run from one queue on one thread, so they cannot race."""

import logging
import queue
import sched
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")
Job = Callable[[], object]
LONGEST_WAIT_S = 0.25  # Waits are short, because Windows does not notice Ctrl-C until one ends.


class Loop:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.now = clock
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._timers = sched.scheduler(clock, lambda _: None)
        self._named: dict[str, sched.Event] = {}
        self.after_each: Job = lambda: None

    def post(self, job: Job) -> None:
        """Any thread may queue a job."""
        self._jobs.put(job)

    def call(self, job: Callable[[], T]) -> Future[T]:
        """Runs a job and waits for its result, so the loop's own thread must not use it."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                result = job()
                self.after_each()  # Whoever gets the reply must find the change on their page.
                future.set_result(result)
            except Exception as error:
                future.set_exception(error)

        self.post(run)
        return future

    def set_timer(self, name: str, seconds: float, job: Job) -> None:
        """A new timer replaces any other of the same name."""

        def ring() -> None:
            del self._named[name]
            self._run(job)

        self.cancel(name)
        self._named[name] = self._timers.enter(seconds, 0, ring)

    def has_timer(self, name: str) -> bool:
        return name in self._named

    def cancel(self, name: str) -> None:
        if timer := self._named.pop(name, None):
            self._timers.cancel(timer)

    def _run(self, job: Job) -> None:
        try:
            job()
            self.after_each()
        except Exception:  # One bad job must not end the evening.
            logging.exception("The host tripped over something, and carries on")

    def run(self) -> None:
        while True:
            delay = self._timers.run(blocking=False)
            try:
                job = self._jobs.get(timeout=LONGEST_WAIT_S if delay is None else min(delay, LONGEST_WAIT_S))
            except queue.Empty:
                continue
            if job is None:
                return
            self._run(job)

    def stop(self) -> None:
        self._jobs.put(None)


class InstantLoop(Loop):
    """For `--fast` and tests, the clock jumps from timer to timer and errors are let out."""

    def __init__(self) -> None:
        self._time = 0.0
        super().__init__(lambda: self._time)

    def call(self, job: Callable[[], T]) -> Future[T]:
        future = super().call(job)
        self.run(0)
        return future

    def _run(self, job: Job) -> None:
        job()
        self.after_each()

    def run(self, seconds: float = float("inf")) -> None:
        """Runs until nothing is left to do, or the given time has passed."""
        end = self._time + seconds
        while True:
            while not self._jobs.empty():
                if (job := self._jobs.get()) is None:
                    return
                self._run(job)
            delay = self._timers.run(blocking=False)
            if not self._jobs.empty():
                continue
            if delay is None or self._time + delay > end:
                self._time = self._time if end == float("inf") else end
                return
            self._time += delay
