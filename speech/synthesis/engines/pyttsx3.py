"""The operating system's voice is good for one line a process, since on Windows a second is silent."""

import tempfile
import threading
from pathlib import Path

import pyttsx3

WORDS_PER_MINUTE = 165  # The default of 200 is hard to follow across a table.
ESPEAK_VOICE = "en-us+f2"  # A recognizer understands this variant far more often than the plain one.


class SystemVoice:
    def __init__(self) -> None:
        self._engine = pyttsx3.init()

    def speak(self, text: str, speed: float) -> bytes:
        finished = threading.Event()
        errors: list[Exception] = []

        def on_error(exception: Exception, **_: object) -> None:
            errors.append(exception)
            finished.set()

        self._engine.connect("finished-utterance", lambda **_: finished.set())
        self._engine.connect("error", on_error)  # The drivers report errors nowhere else.
        self._engine.setProperty("rate", round(WORDS_PER_MINUTE * speed))
        if self._engine.driver_name == "espeak":  # The other drivers start with the user's own choice.
            self._engine.setProperty("voice", ESPEAK_VOICE)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "line.wav")
            self._engine.save_to_file(text, str(path))
            self._engine.runAndWait()
            # With espeak-ng, `runAndWait` can return before the file exists. Windows has written it by
            # now, and never says so.
            if self._engine.driver_name != "sapi5":
                finished.wait()
            if errors:
                raise errors[0]
            return path.read_bytes()
