"""A line for one person's ear is rendered by a worker of its own, which keeps nothing.

If it shared the table voice's queue or memory, her reading of an answer would come sooner or later for having
been heard in private, and that could betray its author.
"""

import io
import os
import pkgutil
import sys
import threading

from speech import models
from speech.synthesis.engines import ENGINES, SYSTEM, is_installed
from speech.worker import Worker

IDLE_S = 600.0  # A second copy of the voice gives its memory back once nobody is using it.
TIMEOUT_S = 25.0
NICENESS = 3  # The table's voice and the ear go first.
PEAK = 0.25  # An iPhone ignores a page's volume, so the sound itself is quiet.


class PrivateVoice:
    """Only one thread may call it at a time."""

    def __init__(self) -> None:
        self._name, self._worker = "", Worker("The voice", "builtins:object")
        self._idle = threading.Timer(IDLE_S, self._worker.stop)

    def wav(self, text: str, name: str, speed: float) -> bytes:
        """Without a name, the best of the quick voices speaks. SpeechError is raised if it cannot."""
        self._idle.cancel()
        name = name or next(filter(is_installed, (*models.VOICES, SYSTEM)))
        if name != self._name:
            self._worker.close()
            args = () if name == SYSTEM else (models.find(name),)
            self._name, self._worker = name, Worker(ENGINES[name].label, f"{__name__}:Reader", name, *args)
        try:
            return bytes(self._worker.call("wav", text, speed, timeout=TIMEOUT_S))
        finally:
            if name == SYSTEM:
                self._worker.stop()  # A pyttsx3 process is only good for one line.
            self._idle = threading.Timer(IDLE_S, self._worker.stop)
            self._idle.daemon = True
            self._idle.start()


class Reader:
    """This lives in the worker, so that a host without audio need load no sound library."""

    def __init__(self, name: str, *args: object) -> None:
        if sys.platform != "win32":
            os.nice(NICENESS)
        self._engine = pkgutil.resolve_name(f"speech.synthesis.engines.{ENGINES[name].factory}")(*args)

    def wav(self, text: str, speed: float) -> bytes:
        import soundfile

        from speech.audio import samples
        from speech.synthesis.speakable import for_engine

        sound = samples.read(io.BytesIO(self._engine.speak(for_engine(text), speed)), samples.RATE)
        if not (peak := abs(sound).max(initial=0)):
            raise ValueError("it made no sound")
        file = io.BytesIO()
        soundfile.write(file, sound * (PEAK / peak), samples.RATE, "PCM_16", format="WAV")
        return file.getvalue()
