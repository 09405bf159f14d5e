"""A worker keeps an object in its own process, so that native code can hang or crash and be restarted.

Calls travel as pickles over the child's standard streams. This is not `multiprocessing`, which would
import the whole application again in each child and leave a tracker process running. It is the parent that
keeps the time, because a child that is stopped, or stuck in the kernel, can do nothing for itself.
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
from queue import Empty, SimpleQueue
from typing import Any

from speech.errors import SpeechError

LOAD_TIMEOUT_S = 90.0  # A Raspberry Pi may be reading a model from a cold SD card.
EXIT_WAIT_S = 1.0  # A process that is stuck in the kernel outlasts a kill, so it is not waited for longer.
LONGEST_WAIT_S = 0.25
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


class WorkerTimeout(SpeechError):
    """The child gave no answer in time. It may only have been stopped, and a fresh one may do better."""


class _Child:
    """A thread starts the process and works its pipes, since Windows has no timeout for any of that.

    That thread alone can get stuck with the process, and then it is left behind.
    """

    def __init__(self, label: str) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._label = label
        self._requests: SimpleQueue[object] = SimpleQueue()
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._ended = False
        self._courier = threading.Thread(target=self._run, name=label, daemon=True)
        self._courier.start()

    def ask(self, name: str, args: object, timeout: float) -> Any:
        self._requests.put((name, args, timeout))
        # Counting short waits lets Windows notice Ctrl-C, and leaves out the time that a laptop slept.
        while timeout > 0:
            try:
                problem, result = self._replies.get(timeout=min(timeout, LONGEST_WAIT_S))
            except Empty:
                timeout -= LONGEST_WAIT_S
                continue
            if problem:
                raise SpeechError(f"{self._label} {problem}.")
            return result
        raise WorkerTimeout(f"{self._label} failed (it took too long).")

    def end(self) -> None:
        if self._ended:
            return
        self._ended = True
        self._requests.put(None)
        self._replies.put(("has been closed", None))
        if self.process:
            with contextlib.suppress(OSError):
                self.process.kill()
        self._courier.join(EXIT_WAIT_S)

    def _run(self) -> None:
        try:
            process = self.process = subprocess.Popen(
                [sys.executable, "-c", _BOOT, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT,
            )
        except OSError as error:
            self._replies.put((f"could not be started ({error.strerror})", None))
            return
        with contextlib.suppress(OSError), process:  # Leaving the block closes the pipes and waits.
            while not self._ended and (request := self._requests.get()):
                problem, result = _exchange(process, request)
                del request  # It may be a whole photo, and the next call may be hours away.
                self._replies.put((problem and f"failed ({problem})", result))
            process.kill()


def _exchange(process: subprocess.Popen[bytes], request: object) -> tuple[str, Any]:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(request, process.stdin)  # Unlike `dumps`, this makes no copy of a large file.
        process.stdin.flush()
        problem, result = pickle.load(process.stdout)
    except Exception:  # A reply that breaks off can make `pickle` raise nearly anything.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(EXIT_WAIT_S)  # The pipes close a moment before the exit code is known.
        return OLD_PROCESSOR if process.returncode in _ILLEGAL_INSTRUCTION else "it crashed", None
    return problem, result


class Worker:
    """A child builds `factory(*args)` ("module:name") at the first call, and again after any failure."""

    def __init__(self, label: str, factory: str, *args: object) -> None:
        self._label = label
        self._recipe = (factory, args)
        self._child: _Child | None = None
        self._closed = False
        self._calling = threading.RLock()
        self._spawning = threading.Lock()

    @property
    def _process(self) -> subprocess.Popen[bytes] | None:
        return child.process if (child := self._child) else None

    def call(self, method: str, *args: object, timeout: float) -> Any:
        """A `method` given as "module:name" is a function that only shares the object's process."""
        with self._calling:
            self.start()
            return self._ask(method, args, timeout)

    def start(self) -> subprocess.Popen[bytes]:
        with self._calling:
            if not self._process or self._process.poll() is not None:
                self.stop()
                with self._spawning:
                    if self._closed:
                        raise SpeechError(f"{self._label} has been closed.")
                    self._child = _Child(self._label)
                self._ask(*self._recipe, LOAD_TIMEOUT_S)
            assert self._process
            return self._process

    def stop(self) -> None:
        """Unlike `close`, this lets the next call start a fresh child."""
        with self._calling:
            if child := self._child:
                self._child = None
                child.end()

    def close(self) -> None:
        with self._spawning:
            self._closed = True
            if child := self._child:
                child.end()  # This ends any call in progress, whose lock `stop` needs.
        self.stop()

    def _ask(self, name: str, args: object, timeout: float) -> Any:
        assert self._child
        try:
            return self._child.ask(name, args, timeout)
        except BaseException:  # After Ctrl-C too, a late answer would be taken for the next one.
            self.stop()
            raise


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
            # A living parent acts sooner. This ends an orphan whose native code keeps the interpreter lock.
            faulthandler.dump_traceback_later(2 * timeout + EXIT_WAIT_S, exit=True)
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
