"""Draws pictures in a process of its own, one at a time.

resvg holds the interpreter's lock for as long as it draws, which in the host would stop the voice
and the pages. The worker reads a card id and a width per line and answers with a length and a JPEG.
It ends when its input closes, so it never outlives the host.
"""

import atexit
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from host.photos.portraits.scene import ART, find

_lock = threading.Lock()
_worker: subprocess.Popen[bytes] | None = None


def draw(card_id: str, width: int) -> bytes:
    with _lock:
        try:
            return _ask(card_id, width)
        except OSError:  # the worker has died, and a new one gets one try
            return _ask(card_id, width)


def _ask(card_id: str, width: int) -> bytes:
    global _worker
    if _worker is None:
        command = [sys.executable, "-c", f"from {__name__} import serve; serve()"]
        # From the folder that holds `host`, so that the worker imports this very copy of it.
        _worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ART.parents[2])
    assert _worker.stdin
    assert _worker.stdout
    try:
        _worker.stdin.write(f"{card_id} {width}\n".encode())
        _worker.stdin.flush()
        length = int.from_bytes(_worker.stdout.read(4))
        jpeg = _worker.stdout.read(length)
        if not 0 < length == len(jpeg):
            raise OSError(f"The picture {card_id} could not be drawn.")
    except BaseException:  # half an answer left in the pipe would be taken for the next picture
        _dismiss()
        raise
    return jpeg


@atexit.register
def _dismiss() -> None:
    global _worker
    worker, _worker = _worker, None
    if worker:
        with suppress(OSError), worker:
            worker.kill()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the host's to handle
    from host.photos.portraits.darkroom import develop

    for line in sys.stdin:
        card_id, width = line.split()
        jpeg = develop(find(card_id), int(width))
        try:
            sys.stdout.buffer.write(len(jpeg).to_bytes(4) + jpeg)
            sys.stdout.buffer.flush()
        except BrokenPipeError:  # the host is gone, and an ordinary exit would try to flush again
            os._exit(0)
