"""The whole path from sound to verdict, as it runs inside the ear's worker."""

from pathlib import Path

import numpy as np

from speech.echo import EchoCanceller
from speech.grammar import Grammar, Heard
from speech.judge import Judge
from speech.recognizers import Recognizer
from speech.samples import FRAME, Samples
from speech.status import News
from speech.turns import Turns
from speech.utterances import UtteranceFinder
from speech.voice_detectors import Silero, SphinxDetector


def _recognizers(vosk: Path | None, whisper: Path | None, must_be_quick: bool) -> list[Recognizer]:
    """Each is imported late, so that a broken one spares the others."""
    found: list[Recognizer] = []
    if vosk:
        from speech.recognizers.kaldi import Vosk

        found.append(Vosk(vosk))
    if whisper:
        from speech.recognizers.whisper import Whisper

        found.append(Whisper(whisper, must_be_quick=must_be_quick))
    if not found:
        from speech.recognizers.sphinx import Sphinx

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

    def feed(self, sound: Samples, played: Samples | None) -> News:
        if played is not None:
            self._echo.play(played)
        sound = np.concatenate([self._rest, sound])
        frames, self._rest = np.split(sound, [len(sound) - len(sound) % FRAME])
        heard = [found for frame in frames.reshape(-1, FRAME) if (found := self._step(frame))]
        talking = self._finder.talking and not self._turns.answered(self._finder.last_spoke)
        return News(heard, talking, self._echo.works)

    def _step(self, frame: Samples) -> Heard | None:
        utterance = self._finder.step(self._echo.clean(frame, talking=self._finder.talking))
        if utterance and (own := self._echo.own_part(utterance.sound)):
            utterance = utterance.after(own)
        if utterance is None or self._judge is None:
            return None
        return self._turns.take(utterance, self._judge)
