"""Inside the ear's worker, sound loses its echo, is cut into utterances, and is judged."""

from collections.abc import Sequence
from pkgutil import resolve_name

import numpy as np

from speech.audio.echo import EchoCanceller
from speech.audio.samples import FRAME, Samples
from speech.recognition.engines import Engine
from speech.recognition.grammar import EarReport, Grammar, Heard
from speech.recognition.judge import Judge
from speech.recognition.turns import Turns
from speech.recognition.utterances import UtteranceFinder
from speech.recognition.voice_detectors import Silero, SphinxDetector


class Listener:
    def __init__(self, engines: Sequence[Engine], silero: bool) -> None:
        self._finder = UtteranceFinder(Silero() if silero else SphinxDetector())
        self._recognizers = {engine: resolve_name(engine.recognizer)(engine) for engine in engines}
        self._judge: Judge | None = None
        self._echo = EchoCanceller()
        self.reset()

    def listen(self, grammar: Grammar[int] | None) -> None:
        self._judge = Judge(self._recognizers, grammar) if grammar else None

    def reset(self) -> None:
        self._finder.reset()
        self._turns = Turns()
        self._rest: Samples = np.zeros(0, np.float32)

    def feed(self, sound: Samples, played: Samples | None) -> EarReport[int]:
        if played is not None:
            self._echo.play(played)
        sound = np.concatenate([self._rest, sound])
        frames, self._rest = np.split(sound, [len(sound) - len(sound) % FRAME])
        heard = [found for frame in frames.reshape(-1, FRAME) if (found := self._step(frame))]
        talking = self._finder.talking and not self._turns.answered(self._finder.last_spoke)
        return EarReport(heard, talking, self._echo.works)

    def _step(self, frame: Samples) -> Heard[int] | None:
        utterance = self._finder.step(self._echo.clean(frame, talking=self._finder.talking))
        if utterance and (own := self._echo.own_part(utterance.sound)):
            utterance = utterance.after(own)
        if utterance is None or self._judge is None:
            return None
        return self._turns.respond(utterance, self._judge, self._judge.transcribe)
