"""The operating system's voice is good for one line a process, since on Windows a second is silent."""

import re
import tempfile
import threading
from pathlib import Path

import pyttsx3

from speech.synthesis import spanish

WORDS_PER_MINUTE = 165  # The default of 200 is hard to follow across a table.
ESPEAK_VOICE = "en-us+f2"  # A recognizer understands this variant far more often than the plain one.
_SPANISH = re.compile(r"spanish|(?<![a-z])es[-_]", re.IGNORECASE)


class SystemVoice:
    def __init__(self) -> None:
        self._engine = pyttsx3.init()

    def _voice_for(self, text: str) -> str:
        """The longest run decides. Other drivers than espeak's start with the user's own choice."""
        _, is_spanish = max(spanish.runs(text), key=lambda run: len(run[0]), default=("", False))
        if self._engine.driver_name == "espeak":
            return f"{spanish.ESPEAK_VOICE}+f2" if is_spanish else ESPEAK_VOICE
        voices = self._engine.getProperty("voices") if is_spanish else ()
        return next((one.id for one in voices if _SPANISH.search(f"{one.id} {one.name} {one.languages}")), "")

    def speak(self, text: str, speed: float) -> bytes:
        finished = threading.Event()
        errors: list[Exception] = []

        def on_error(exception: Exception, **_: object) -> None:
            errors.append(exception)
            finished.set()

        self._engine.connect("finished-utterance", lambda **_: finished.set())
        self._engine.connect("error", on_error)  # The drivers report errors nowhere else.
        self._engine.setProperty("rate", round(WORDS_PER_MINUTE * speed))
        if voice := self._voice_for(text):
            self._engine.setProperty("voice", voice)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "line.wav")
            self._engine.save_to_file(spanish.unmarked(text), str(path))
            self._engine.runAndWait()
            # With espeak-ng, `runAndWait` can return before the file exists. Windows has written it by
            # now, and never says so.
            if self._engine.driver_name != "sapi5":
                finished.wait()
            if errors:
                raise errors[0]
            return path.read_bytes()
