"""The whole path from sound to verdict, as it runs inside the ear's worker."""

from pathlib import Path

import numpy as np

from speech.audio.echo import EchoCanceller
from speech.audio.samples import FRAME, Samples
from speech.recognition.engines import Recognizer
from speech.recognition.grammar import Grammar, Heard
from speech.recognition.judge import Judge
from speech.recognition.turns import Turns
from speech.recognition.utterances import UtteranceFinder
from speech.recognition.voice_detectors import Silero, SphinxDetector
from speech.status import EarReport


def _recognizers(vosk: Path | None, whisper: Path | None, must_be_quick: bool) -> list[Recognizer]:
    """Each is imported late, so that a broken one spares the others."""
    found: list[Recognizer] = []
    if vosk:
        from speech.recognition.engines.vosk import Vosk

        found.append(Vosk(vosk))
    if whisper:
        from speech.recognition.engines.whisper.recognizer import Whisper

        found.append(Whisper(whisper, must_be_quick=must_be_quick))
    if not found:
        from speech.recognition.engines.pocketsphinx import Sphinx

        found.append(Sphinx())
    return found


class Listener:
    def __init__(self, vosk: Path | None, whisper: Path | None, must_be_quick: bool, silero: bool) -> None:
        self._finder = UtteranceFinder(Silero() if silero else SphinxDetector())
        self._recognizers = _recognizers(vosk, whisper, must_be_quick)
        self._judge: Judge | None = None
        self._echo = EchoCanceller()
        self.reset()

    def listen(self, grammar: Grammar | None) -> None:
        self._judge = Judge(self._recognizers, grammar) if grammar else None

    def reset(self) -> None:
        self._finder.reset()
        self._turns = Turns()
        self._rest: Samples = np.zeros(0, np.float32)

    def feed(self, sound: Samples, played: Samples | None) -> EarReport:
        if played is not None:
            self._echo.play(played)
        sound = np.concatenate([self._rest, sound])
        frames, self._rest = np.split(sound, [len(sound) - len(sound) % FRAME])
        heard = [found for frame in frames.reshape(-1, FRAME) if (found := self._step(frame))]
        talking = self._finder.talking and not self._turns.answered(self._finder.last_spoke)
        return EarReport(heard, talking, self._echo.works)

    def _step(self, frame: Samples) -> Heard | None:
        utterance = self._finder.step(self._echo.clean(frame, talking=self._finder.talking))
        if utterance and (own := self._echo.own_part(utterance.sound)):
            utterance = utterance.after(own)
        if utterance is None or self._judge is None:
            return None
        return self._turns.take(utterance, self._judge)
