"""A worker keeps an object in its own process, so that native code can hang or crash and be restarted.

Calls travel as pickles over the child's standard streams. This is not `multiprocessing`, which would
import the whole application again in each child and leave a tracker process running.
"""

import contextlib
import ctypes
import faulthandler
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import time
from typing import Any

from speech.errors import SpeechError

LOAD_TIMEOUT_S = 90.0  # A Raspberry Pi may be reading a model from a cold SD card.
LONG_CALL_S = 0.05  # Giving memory back takes milliseconds, so only longer calls are followed by it.
OLD_PROCESSOR = "this processor is too old for it"
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # Windows reports it with the second code.

# Ctrl-C reaches the whole process group, but it is the parent that decides when a worker ends.
_BOOT = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from speech.worker import serve; serve()"
)
_ENVIRONMENT = {
    "ORT_DISABLE_TELEMETRY": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_THREAD_LIMIT": "1",  # The voice detector asks for four threads, and is far cheaper on one.
    # By default glibc keeps the memory of the longest line ever spoken. Lower values slow Piper down.
    "MALLOC_MMAP_THRESHOLD_": "2000000",
    "MALLOC_TRIM_THRESHOLD_": "8000000",
}


class Worker:
    """A child builds `factory(*args)` ("module:name") at the first call, and again after any failure."""

    def __init__(self, label: str, factory: str, *args: object) -> None:
        self._label = label
        self._recipe = (factory, args)
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._calling = threading.RLock()
        self._spawning = threading.Lock()

    def call(self, method: str, *args: object, timeout: float) -> Any:
        """A `method` given as "module:name" is a function that only shares the object's process."""
        with self._calling:
            return self._exchange(self.start(), method, args, timeout)

    def start(self) -> subprocess.Popen[bytes]:
        with self._calling:
            if self._process and self._process.poll() is None:
                return self._process
            self.stop()
            with self._spawning:
                if self._closed:
                    raise SpeechError(f"{self._label} has been closed.")
                try:
                    process = self._process = subprocess.Popen(
                        [sys.executable, "-c", _BOOT, *map(str, sys.path)],
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.DEVNULL,
                        env=os.environ | _ENVIRONMENT,
                    )
                except OSError as error:
                    raise SpeechError(f"{self._label} could not be started ({error.strerror}).") from error
            self._exchange(process, *self._recipe, LOAD_TIMEOUT_S)
            return process

    def stop(self) -> None:
        """Unlike `close`, this lets the next call start a fresh child."""
        with self._calling:
            if process := self._process:
                self._process = None
                with contextlib.suppress(OSError), process:  # Leaving the block closes the pipes and waits.
                    process.kill()

    def close(self) -> None:
        with self._spawning:
            self._closed = True
            if process := self._process:
                process.kill()  # This ends any call in progress, whose lock `stop` needs.
        self.stop()

    def _exchange(self, process: subprocess.Popen[bytes], name: str, args: object, timeout: float) -> Any:
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((name, args, timeout), process.stdin)
            process.stdin.flush()
            problem, result = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(1)  # The pipes close a moment before the exit code is known.
            too_old = process.returncode in _ILLEGAL_INSTRUCTION
            problem, result = OLD_PROCESSOR if too_old else "it crashed or took too long", None
        if problem:
            self.stop()
            raise SpeechError(f"{self._label} failed ({problem}).")
        return result


def _give_back_memory() -> None:
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _end_with_parent() -> None:
    """A child that is in the middle of a long call would not notice that its input has ended."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def serve() -> None:
    """The child runs this until its input ends, which also happens when the parent is killed."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Native libraries print, and must not do so into the replies.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    target = None
    try:
        while True:
            name, args, timeout = pickle.load(sys.stdin.buffer)
            # This watchdog needs neither the interpreter lock nor a living parent.
            faulthandler.dump_traceback_later(timeout, exit=True)
            problem, result, began = "", None, time.monotonic()
            try:
                if target is None:
                    target = pkgutil.resolve_name(name)(*args)
                elif ":" in name:
                    result = pkgutil.resolve_name(name)(*args)
                else:
                    result = getattr(target, name)(*args)
            except Exception as error:
                problem = " ".join(str(error).split()).rstrip(".")[:200] or type(error).__name__
            faulthandler.cancel_dump_traceback_later()
            pickle.dump((problem, result), replies)
            replies.flush()
            if time.monotonic() - began > LONG_CALL_S:
                _give_back_memory()
    finally:
        os._exit(0)  # Native libraries can hang while unloading.
