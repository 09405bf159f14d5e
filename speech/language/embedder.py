"""Sentences are embedded in a worker that is borrowed, since one of its own would take twice the memory."""

from collections.abc import Callable, Sequence
from typing import Any

from speech import models
from speech.errors import SpeechError
from speech.worker import Worker, WorkerTimeout

TIMEOUT_S = 15.0  # The first call also loads the model.


class Embedder:
    def __init__(self, worker: Callable[[], Worker]) -> None:
        self._worker, self._problem = worker, ""
        self._has_failed = False

    def __call__(self, texts: Sequence[str]) -> Any:
        """After one failure it is not tried again, because each failure restarts the worker."""
        if self._problem or not (folder := models.find("minilm")):
            raise SpeechError(
                self._problem or "MiniLM is not installed: run `partyhost models install minilm`."
            )
        try:
            return self._worker().call("speech.language.embeddings:embed", folder, texts, timeout=TIMEOUT_S)
        except SpeechError as error:
            # One timeout is forgiven, since the worker may have been stuck before it was borrowed.
            if self._has_failed or not isinstance(error, WorkerTimeout):
                self._problem = f"MiniLM cannot be used: {error}"
            self._has_failed = True
            raise

    def description(self, *, has_transcripts: bool) -> str:
        if not has_transcripts:
            return "Understanding fixed phrases only. Only Whisper can write down anything else."
        try:
            self(["hello"])
        except SpeechError as error:
            return f"Understanding less of people's own words. {error}"
        return "Understanding free speech, with MiniLM."
