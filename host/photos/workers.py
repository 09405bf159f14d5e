"""Runs a module's functions in other processes, where native code can hang, crash or hog the interpreter."""

import importlib
import os
import sys
from queue import LifoQueue
from types import ModuleType
from typing import Any

from host.photos.limits import PhotoError
from speech.errors import SpeechError
from speech.worker import Worker

_WINDOWS_IDLE_PRIORITY = 0x40


class Workers:
    """A worker starts when it is first needed, and again after a failure. None outlives the host."""

    def __init__(self, label: str, module: str, *, count: int = 1, low_priority: bool = False) -> None:
        self.all = [Worker(label, f"{__name__}:_load", module, low_priority) for _ in range(count)]
        self._idle: LifoQueue[Worker] = LifoQueue()  # Reusing the latest keeps serial calls in one process.
        for worker in self.all:
            self._idle.put(worker)

    def call(self, function: str, *args: object, timeout: float) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(function, *args, timeout=timeout)
        except SpeechError as error:
            raise PhotoError(str(error)) from error
        finally:
            self._idle.put(worker)

    def rest(self) -> None:
        """Gives the processes' memory back until the next call."""
        for worker in self.all:
            worker.stop()

    def close(self) -> None:
        for worker in self.all:
            worker.close()


def _load(module: str, low_priority: bool) -> ModuleType:
    if low_priority:
        if sys.platform == "win32":
            import ctypes

            this_process = ctypes.c_void_p(-1)
            ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_IDLE_PRIORITY)
        else:
            os.nice(19)
    return importlib.import_module(module)
