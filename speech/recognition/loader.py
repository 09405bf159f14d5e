"""The listener's worker starts on the best lineup that loads, and keeps that lineup from then on."""

import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from speech.errors import SpeechError
from speech.recognition.engines import WHISPER, Engine
from speech.recognition.lineups import GET_WHISPER, lineups
from speech.worker import Worker

OPTIONAL_PARTS = {
    "Silero": ("speech.segmenting.voice_detectors:Silero", "noise will disturb it more"),
    "WebRTC": ("speech.audio.echo:load_canceller", "people must wait until the host has spoken"),
}


class ListenerLoader:
    def __init__(self, choice: str | None, vosk_model: Path | None) -> None:
        self._lineups = lineups(choice, vosk_model)
        self._broken: dict[str, str] = {}
        self._workers: list[Worker] = []
        self._closing = threading.Lock()
        self._closed = self._has_loaded = False
        self._listener = self._new_listener()
        has_whisper = any(engine.name == WHISPER.name for engine in self._lineups[0])
        self._advice = [] if choice or has_whisper else [f"for better hearing, {GET_WHISPER}"]

    @property
    def description(self) -> str:
        self.worker()
        return "; ".join([f"Listening with {self._label()}", *self._advice]) + "."

    @property
    def engines(self) -> Sequence[Engine]:
        self.worker()
        return self._lineups[0]

    def worker(self) -> Worker:
        while True:
            try:
                self._listener.start()
            except SpeechError as error:
                if self._has_loaded or self._closed:
                    raise
                first_failure = len(self._workers) == 1
                if first_failure and (broken := self._broken_parts()):
                    self._broken = broken
                    self._advice[:0] = broken.values()
                elif len(self._lineups) > 1:
                    self._advice.insert(0, str(error).rstrip("."))
                    del self._lineups[0]
                else:
                    raise
                self._listener = self._new_listener()
            else:
                self._has_loaded = True
                return self._listener

    def close(self) -> None:
        with self._closing:
            self._closed = True
        for worker in self._workers:
            worker.close()

    def _label(self) -> str:
        return " and ".join(engine.label for engine in self._lineups[0])

    def _broken_parts(self) -> dict[str, str]:
        """Each part is tried alone, since a crash does not say whose it was."""
        broken = {}
        for label, (factory, loss) in OPTIONAL_PARTS.items():
            with closing(self._new_worker(label, factory)) as worker:
                try:
                    worker.start()
                except SpeechError as error:
                    broken[label] = f"{str(error).rstrip('.')}, so {loss}"
        return broken

    def _new_listener(self) -> Worker:
        factory = "speech.recognition.listener:Listener"
        return self._new_worker(self._label(), factory, self._lineups[0], tuple(self._broken))

    def _new_worker(self, label: str, factory: str, *args: object) -> Worker:
        """Another thread may close the ear at any time, and no worker may start after that."""
        with self._closing:
            if self._closed:
                raise SpeechError(f"{label} has been closed.")
            self._workers.append(Worker(label, factory, *args))
            return self._workers[-1]
