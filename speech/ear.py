"""Sound to moves. Chooses a recognizer, and runs a `Listener` on it in a worker."""

from pathlib import Path

import numpy as np
import soundfile

from speech import models, samples
from speech.errors import SpeechError
from speech.grammar import Grammar, Heard
from speech.samples import HEARING_RATE, Samples
from speech.worker import Worker

ENGINES = ("vosk", "pocketsphinx")
TIMEOUT_S = 30.0  # for one utterance or one grammar; less would give up on a busy Raspberry Pi

_GET_VOSK = "run `partyhost models install vosk`"


class Ear:
    """`engine` None means Vosk if its model is found, else PocketSphinx. For use by one thread."""

    def __init__(self, engine: str | None = None, *, vosk_model: Path | None = None) -> None:
        self._model = _vosk_model(engine, vosk_model)
        self._may_fall_back = engine is None and self._model is not None
        self._advice = f"for Vosk, the first choice, {_GET_VOSK}" if engine is None else ""
        self._sphinx = Worker("PocketSphinx", "speech.listener:Listener", None)
        self._vosk = Worker("Vosk", "speech.listener:Listener", self._model)
        self._told: tuple[object, Grammar | None] | None = None  # a process, and the grammar it holds

    @property
    def description(self) -> str:
        """Waits for the recognizer to load, and raises SpeechError if it cannot."""
        self._worker()
        if self._model:
            return f"Listening with Vosk ({self._model.name})."
        return f"Listening with PocketSphinx{'; ' if self._advice else ''}{self._advice}."

    def feed(self, sound: Samples, grammar: Grammar | None) -> tuple[list[Heard], bool]:
        """Takes the stream's next sound, at HEARING_RATE. Returns what ended in it, and if talk goes on."""
        worker = self._worker()
        told = (worker.start(), grammar)
        if told != self._told:
            worker.call("listen", grammar, timeout=TIMEOUT_S)
        self._told = told
        result: tuple[list[Heard], bool] = worker.call("feed", sound, timeout=TIMEOUT_S)
        return result

    def reset(self, own_words: tuple[str, ...] = ()) -> None:
        """Start a new stream, dropping any utterance in progress.

        If the host has just fallen silent, `own_words` are those that it may have ended on.
        """
        self._worker().call("reset", own_words, timeout=TIMEOUT_S)

    def hear_file(self, path: Path | str, grammar: Grammar) -> list[Heard]:
        """Every utterance in a recording, ignored ones too, as if the microphone had picked it up."""
        try:
            with Path(path).open("rb") as file:
                sound = samples.read(file, HEARING_RATE)
        except OSError as error:
            raise SpeechError(f"{path} could not be read ({error.strerror}).") from error
        except soundfile.SoundFileError as error:
            raise SpeechError(f"{path} is not a recording that can be read: try WAV or FLAC.") from error
        self.reset()
        sound = np.pad(sound, (0, HEARING_RATE))  # the silence that ends the last utterance
        seconds = (sound[at : at + HEARING_RATE] for at in range(0, len(sound), HEARING_RATE))
        return [heard for second in seconds for heard in self.feed(second, grammar)[0]]

    def close(self) -> None:
        self._vosk.close()
        self._sphinx.close()

    def _worker(self) -> Worker:
        if self._may_fall_back:
            self._may_fall_back = False
            try:
                self._vosk.start()
            except SpeechError as error:
                self._advice = f"{str(error).rstrip('.')} with the model in {self._model}"
                self._model = None
        worker = self._vosk if self._model else self._sphinx
        worker.start()
        return worker


def _vosk_model(engine: str | None, named: Path | None) -> Path | None:
    """The model to use; None means PocketSphinx."""
    if engine is not None and engine not in ENGINES:
        raise SpeechError(f"There is no engine called {engine!r}: choose from {', '.join(ENGINES)}.")
    if engine == "pocketsphinx":
        return None
    folder = named or models.named_vosk_model() or models.find("vosk")
    if folder is None and engine == "vosk":
        raise SpeechError(f"The Vosk model is not installed: {_GET_VOSK}.")
    # The large models have HCLG.fst instead, and ignore any grammar.
    if folder and not any((folder / graph).is_file() for graph in ("graph/Gr.fst", "Gr.fst")):
        raise SpeechError(f"{folder} is not a Vosk model that takes a grammar: use one of the small models.")
    return folder
