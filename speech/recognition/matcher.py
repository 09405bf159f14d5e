"""The matcher says which of the caller's example sentences a sentence is most like, by way of a worker."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from typing import Any

import platformdirs

from speech import models
from speech.errors import SpeechError
from speech.worker import Worker

TIMEOUT_S = 15.0  # The first call also loads the model.
LEARNING_TIMEOUT_S = 900.0  # A Raspberry Pi that is hosting meanwhile may need minutes.
_MODULE = "speech.recognition.sentence_model"


class Matcher:
    """Building one raises SpeechError if it cannot work. The first time, it takes long.

    It works in a process that it borrows, such as the ear's: one of its own would take twice the memory.
    """

    def __init__(
        self, examples: Mapping[str, Mapping[str, Sequence[str]]], worker: Callable[[], Worker]
    ) -> None:
        if not (folder := models.find("minilm")):
            raise SpeechError("The minilm model is not installed: run `partyhost models install minilm`.")
        self._folder, self._file, self._worker = folder, _cache_file(examples), worker
        if not self._file.exists():
            with closing(Worker("MiniLM", "builtins:object")) as learner:
                learner.call(f"{_MODULE}:learn", folder, examples, self._file, timeout=LEARNING_TIMEOUT_S)
        try:
            self.scores(next(iter(examples)), "hello")
        except SpeechError:
            self._file.unlink(missing_ok=True)  # A power cut may have left it short.
            raise

    def scores(self, name: str, text: str) -> dict[str, float]:
        """Returns how well the text fits each kind in the named set of examples, from about 0 to 1."""
        return dict(self._call("scores", self._file, name, text))

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        return list(self._call("likeness", text, others))

    def _call(self, function: str, *args: object) -> Any:
        return self._worker().call(f"{_MODULE}:{function}", self._folder, *args, timeout=TIMEOUT_S)


def _cache_file(examples: object) -> Path:
    """What is learned depends on the examples and on the code that learns them."""
    code = (files("speech.recognition") / "sentence_model.py").read_bytes()
    folder = platformdirs.user_cache_path("partyhost", appauthor=False) / "examples"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SpeechError(f"Cannot write to {folder} ({error.strerror}).") from error
    return folder / f"{hashlib.sha256(code + json.dumps(examples).encode()).hexdigest()[:16]}.npz"
