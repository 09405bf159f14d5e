"""Sound to moves. Chooses a recognizer, and runs a `Listener` on it in a worker."""

import threading
from contextlib import closing
from pathlib import Path

import numpy as np
import soundfile

from speech import models
from speech.audio import samples
from speech.audio.samples import HEARING_RATE, Samples
from speech.errors import SpeechError
from speech.recognition.grammar import Grammar, Heard
from speech.status import EarReport
from speech.worker import Worker

ENGINES = ("vosk", "whisper", "pocketsphinx")
TIMEOUT_S = 30.0  # for one utterance or one grammar; less would give up on a busy Raspberry Pi

_GET_VOSK = "run `partyhost models install vosk`"
_GET_WHISPER = "install partyhost[whisper] and run `partyhost models install whisper`"


class Ear:
    """`engine` None means Vosk and then Whisper, as far as they work, else PocketSphinx. For one thread."""

    def __init__(self, engine: str | None = None, *, vosk_model: Path | None = None) -> None:
        if engine is not None and engine not in ENGINES:
            raise SpeechError(f"There is no engine called {engine!r}: choose from {', '.join(ENGINES)}.")
        vosk, whisper = _vosk_model(engine, vosk_model), _whisper_model(engine)
        line_ups = [(vosk, whisper), (vosk, None), (None, whisper), (None, None)]
        self._line_ups = list(dict.fromkeys(line_ups if engine is None else line_ups[:1]))
        self._must_be_quick = engine is None
        self._silero = True
        self._workers: list[Worker] = []
        self._closing = threading.Lock()
        self._closed = self._has_loaded = False
        self._listener = self._new_listener()
        self._advice = [f"for better hearing, {_GET_WHISPER}"] if engine is None and not whisper else []
        self._told: tuple[object, Grammar | None] | None = None  # a process, and the grammar it holds

    @property
    def description(self) -> str:
        """Waits for the recognizer to load, and raises SpeechError if it cannot."""
        self._worker()
        return "; ".join([f"Listening with {_label(*self._line_ups[0])}", *self._advice]) + "."

    def feed(self, sound: Samples, grammar: Grammar | None, played: Samples | None = None) -> EarReport:
        """Takes the stream's next sound, at HEARING_RATE, and what the speaker was given meanwhile.

        `played` has two columns: all of the speaker's sound, and the voice alone.
        """
        worker = self._worker()
        told = (worker.start(), grammar)
        if told != self._told:
            worker.call("listen", grammar, timeout=TIMEOUT_S)
        self._told = told
        news: EarReport = worker.call("feed", sound, played, timeout=TIMEOUT_S)
        return news

    def reset(self) -> None:
        """Start a new stream, dropping any utterance in progress."""
        self._worker().call("reset", timeout=TIMEOUT_S)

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
        return [heard for second in seconds for heard in self.feed(second, grammar).heard]

    def close(self) -> None:
        with self._closing:
            self._closed = True
        for worker in self._workers:
            worker.close()

    def _worker(self) -> Worker:
        """The best line-up that loads. Once one has, it is kept, and started again whenever it fails."""
        while True:
            try:
                self._listener.start()
            except SpeechError as error:
                if self._has_loaded or self._closed:
                    raise
                first_failure = len(self._workers) == 1
                if first_failure and (problem := self._silero_problem()):
                    self._silero = False
                    self._advice.insert(0, f"{problem}, so noise will disturb it more")
                elif len(self._line_ups) > 1:
                    self._advice.insert(0, str(error).rstrip("."))
                    del self._line_ups[0]
                else:
                    raise
                self._listener = self._new_listener()
            else:
                self._has_loaded = True
                return self._listener

    def _silero_problem(self) -> str | None:
        """Tries the voice detector alone, since a crash does not say whose it was."""
        with closing(self._new_worker("Silero", "speech.recognition.voice_detectors:Silero")) as worker:
            try:
                worker.start()
            except SpeechError as error:
                return str(error).rstrip(".")
        return None

    def _new_listener(self) -> Worker:
        line_up = self._line_ups[0]
        return self._new_worker(
            _label(*line_up),
            "speech.recognition.listener:Listener",
            *line_up,
            self._must_be_quick,
            self._silero,
        )

    def _new_worker(self, label: str, factory: str, *args: object) -> Worker:
        """Another thread may close the ear at any time, and no worker may start after that."""
        with self._closing:
            if self._closed:
                raise SpeechError(f"{label} has been closed.")
            self._workers.append(Worker(label, factory, *args))
            return self._workers[-1]


def _label(vosk: Path | None, whisper: Path | None) -> str:
    return (
        " and ".join(name for name, model in (("Vosk", vosk), ("Whisper", whisper)) if model)
        or "PocketSphinx"
    )


def _whisper_model(engine: str | None) -> Path | None:
    folder = models.find("whisper") if engine in (None, "whisper") and models.can_use_whisper() else None
    if folder is None and engine == "whisper":
        raise SpeechError(f"Whisper is not installed: {_GET_WHISPER}.")
    return folder


def _vosk_model(engine: str | None, named: Path | None) -> Path | None:
    if engine not in (None, "vosk"):
        return None
    folder = named or models.named_vosk_model() or models.find("vosk")
    if folder is None and engine == "vosk":
        raise SpeechError(f"The Vosk model is not installed: {_GET_VOSK}.")
    # The large models have HCLG.fst instead, and ignore any grammar.
    if folder and not any((folder / graph).is_file() for graph in ("graph/Gr.fst", "Gr.fst")):
        raise SpeechError(f"{folder} is not a Vosk model that takes a grammar: use one of the small models.")
    return folder
