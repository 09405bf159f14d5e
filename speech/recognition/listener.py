"""Inside the ear's worker, sound loses its echo, is cut into utterances, and is judged."""

from collections.abc import Collection, Sequence
from pkgutil import resolve_name

import numpy as np
from msgspec.structs import replace

from speech.audio.echo import EchoCanceller
from speech.audio.samples import FRAME, Samples
from speech.recognition.engines import Engine
from speech.recognition.grammar import EarReport, Grammar, Heard
from speech.recognition.judge import Judge
from speech.recognition.talked_over import restored
from speech.recognition.turns import Turns
from speech.recognition.utterances import UtteranceFinder
from speech.recognition.voice_detectors import Silero, SphinxDetector

FOLLOW_FRAMES = 3


class Listener:
    def __init__(self, engines: Sequence[Engine], broken: Collection[str] = ()) -> None:
        self._finder = UtteranceFinder(SphinxDetector() if "Silero" in broken else Silero())
        self._recognizers = {engine: resolve_name(engine.recognizer)(engine) for engine in engines}
        self._judge: Judge | None = None
        self._followed = 0  # The first ear has had this many frames of the utterance.
        self._cancels = "WebRTC" not in broken
        self.reset(new_room=True)

    def listen(self, grammar: Grammar[int] | None) -> None:
        self._judge = Judge(self._recognizers, grammar) if grammar else None
        self._follow_afresh()

    def reset(self, new_room: bool = False) -> None:
        if new_room:
            self._echo = EchoCanceller(self._cancels)
        self._finder.reset()
        self._turns = Turns()
        self._follow_afresh()
        self._coming: Heard[int] | None = None
        self._rest: Samples = np.zeros(0, np.float32)

    def feed(self, sound: Samples, played: Samples | None) -> EarReport[int]:
        if played is not None:
            self._echo.play(played)
        sound = np.concatenate([self._rest, sound])
        frames, self._rest = np.split(sound, [len(sound) - len(sound) % FRAME])
        heard = [found for frame in frames.reshape(-1, FRAME) if (found := self._step(frame))]
        is_answered = self._turns.answered(self._finder.last_spoke) and bool(self._finder.speech_so_far)
        talking = self._finder.talking and not is_answered
        coming, self._coming = self._coming, None
        return EarReport(heard, talking, self._echo.works, coming)

    def _step(self, frame: Samples) -> Heard[int] | None:
        utterance = self._finder.step(self._echo.clean(frame, talking=self._finder.talking))
        if self._judge is None:
            return None
        if utterance is None:
            self._follow(self._judge)
            return None
        if own := self._echo.own_part(utterance.sound):
            utterance = utterance.after(own)
        if utterance is None or (utterance.chopped and utterance.stage == "pause"):
            return None
        if utterance.chopped:
            utterance = restored(utterance)
        if utterance.stage == "pause" and self._followed_move:
            utterance = replace(utterance, stage="lull")  # A complete phrase needs less of a wait.
        heard = self._turns.respond(utterance, self._judge)
        self._expect(self._turns.coming)
        return heard

    def _follow(self, judge: Judge) -> None:
        """An engine that keeps up with the speech tells early what the move will probably be."""
        frames = self._finder.speech_so_far
        if len(frames) < self._followed:
            self._follow_afresh()
        if len(frames) >= self._followed + FOLLOW_FRAMES:
            parse = judge.follow(np.concatenate(frames[self._followed :]), afresh=not self._followed)
            self._followed, self._followed_move = len(frames), parse is not None
            self._expect(Heard(verdict="act", meanings=parse.meanings) if parse else None)

    def _follow_afresh(self) -> None:
        self._followed, self._followed_move = 0, False
        self._expected: Heard[int] | None = None

    def _expect(self, heard: Heard[int] | None) -> None:
        if heard and heard != self._expected:
            self._coming = self._expected = heard
