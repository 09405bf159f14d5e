"""Runs on Windows: gives a command a console of its own, and presses Ctrl-C there once a file appears."""

import ctypes
import subprocess
import sys
import time
from pathlib import Path

CTRL_C_EVENT = 0

if __name__ == "__main__":
    cue, *command = sys.argv[1:]
    kernel = ctypes.windll.kernel32
    kernel.SetConsoleCtrlHandler(None, False)  # a child would inherit a deafness to Ctrl-C
    child = subprocess.Popen(
        command, stdout=sys.stdout, stderr=sys.stderr, creationflags=subprocess.CREATE_NO_WINDOW
    )
    while child.poll() is None and not Path(cue).exists():
        time.sleep(0.02)
    if child.poll() is None:
        kernel.FreeConsole()
        assert kernel.AttachConsole(child.pid)
        kernel.SetConsoleCtrlHandler(None, True)
        pressed = time.monotonic()
        assert kernel.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0)
        child.wait()
        print(f"Ctrl-C took {time.monotonic() - pressed:.2f} s", flush=True)
    sys.exit(child.returncode)
