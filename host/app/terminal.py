"""Keeps a terminal that takes no output from stopping the party.

Ctrl-S, a selection in the Windows console and a full pipe all block whoever writes. So the standard streams
are replaced by ones that only queue their text, and a thread that nobody waits for does the writing.
"""

import atexit
import io
import os
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO, TextIO

MOST_WAITING_LINES = 50_000  # A progress bar takes over an hour to draw itself this often.
EXIT_WAIT_S = 2.0  # At exit, a terminal that takes nothing for this long goes without the rest.
RETRY_S = 0.05
LEFT_OUT = "(Some lines are left out here, because the terminal was not taking them.)"
_WINDOWS_ESCAPE_CODES = 0x4


class _Backlog:
    """It uses no lock, because a signal or the program's exit can stop a thread that holds one."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[tuple[BinaryIO, bytes] | None] = SimpleQueue()
        self._overflowed = False
        self._bytes_written = 0
        self._writer = threading.Thread(target=self._write_all, name="terminal", daemon=True)
        self._writer.start()
        atexit.register(self._finish)

    def add(self, file: BinaryIO, line: bytes) -> None:
        if self._lines.qsize() >= MOST_WAITING_LINES:
            with suppress(Empty):
                self._lines.get_nowait()  # The oldest goes, since the newest links are the ones that work.
                self._overflowed = True
        self._lines.put((file, line))

    def _write_all(self) -> None:
        while waiting := self._lines.get():
            file, line = waiting
            if self._overflowed:
                self._overflowed = False
                line = f"{LEFT_OUT}{os.linesep}".encode() + line
            with suppress(OSError):  # The party outlasts a reader that has gone.
                while line:
                    # Another program can make a shared terminal refuse output instead of blocking.
                    if not (taken := file.write(line) or 0):
                        time.sleep(RETRY_S)
                    line = line[taken:]
                    self._bytes_written += taken

    def _finish(self) -> None:
        self._lines.put(None)
        before = -1
        while self._writer.is_alive() and before != (before := self._bytes_written):
            self._writer.join(EXIT_WAIT_S)


class _QueuedFile(io.BufferedIOBase):
    def __init__(self, stream: TextIO, backlog: _Backlog) -> None:
        # Python flushes its own buffered streams at exit, and would wait there for a blocked writer.
        self._file = os.fdopen(os.dup(stream.fileno()), "wb", buffering=0)
        self._is_terminal, self._backlog = stream.isatty(), backlog

    def write(self, data: Any, /) -> int:
        if line := bytes(data):
            self._backlog.add(self._file, line)
        return len(line)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._is_terminal


def never_block() -> None:
    """From here to the program's end, nothing that writes to stdout or stderr waits for them."""
    if not (sys.stdout and sys.stderr):  # A program can be started without them.
        return
    backlog = _Backlog()
    # Streams that go to one place keep their order. Otherwise neither holds up the other.
    is_one_place = os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
    _allow_escape_codes()
    sys.stdout = _queued(sys.stdout, backlog)
    sys.stderr = _queued(sys.stderr, backlog if is_one_place else _Backlog())
    if sys.platform == "linux":
        _queue_native_errors(sys.stderr.buffer)


def _queued(stream: TextIO, backlog: _Backlog) -> TextIO:
    stream.flush()
    file: Any = _QueuedFile(stream, backlog)
    return io.TextIOWrapper(file, stream.encoding, stream.errors, line_buffering=True)


def _queue_native_errors(errors: BinaryIO) -> None:
    """ALSA writes its complaints straight to the file descriptor, even from the thread that plays sound."""

    def carry() -> None:
        while complaint := os.read(reading, 65_536):
            errors.write(complaint)

    reading, writing = os.pipe()
    os.dup2(writing, 2)
    os.close(writing)
    threading.Thread(target=carry, name="native errors", daemon=True).start()


def _allow_escape_codes() -> None:
    """Rich can move the cursor of a queued stream only by codes, which Windows obeys once it is asked to."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        for stream in (sys.stdout, sys.stderr):
            console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
            if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
                ctypes.windll.kernel32.SetConsoleMode(console, mode.value | _WINDOWS_ESCAPE_CODES)
