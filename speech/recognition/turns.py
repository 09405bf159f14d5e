"""A complete move is answered at once, and reopened if the speaker goes on.

"Tom" is acted on after a short lull. If "...no, Maria" or "...stop looking at my phone" follows, both parts
are judged as one, by the grammar that the first was said to, and what no longer holds is retracted.
"""

from collections.abc import Callable
from itertools import takewhile

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.engines import Transcript
from speech.recognition.grammar import Heard, M
from speech.recognition.judge import Judgment
from speech.recognition.utterances import LONGEST_S, Utterance

RESUME_S = 2.0  # A sentence may pause this long. A longer wait joins the words of different people.
CORRECT_S = 4.0  # A correction may come this late, because it may follow the host's read-back.

JudgeSound = Callable[[Samples, float], Judgment]
Transcribe = Callable[[Samples], Transcript]
_NOTHING: Samples = np.zeros(0, np.float32)


class _Turn(Struct, frozen=True):
    last: Utterance
    before: Samples  # This is the sound of the earlier utterances that the turn joins.
    judge: JudgeSound
    judgment: Judgment
    replaces: tuple[int, ...] = ()  # These meanings were acted on before the speaker went on.

    @property
    def acted_on(self) -> tuple[int, ...]:
        return self.judgment.meanings if self.judgment.verdict == "act" else ()

    def is_only_talk(self, longer: Utterance) -> bool:
        return self.last.start == longer.start and self.last.end != longer.end and self.judgment == Judgment()


class Turns:
    def __init__(self) -> None:
        self._answered: _Turn | None = None
        self._pending: tuple[_Turn, JudgeSound] | None = None  # Judging starts early, during the pause.
        self._transcript = -1.0, Transcript()

    def answered(self, end: float) -> bool:
        return self._answered is not None and self._answered.last.end == end

    def respond(
        self, utterance: Utterance, judge: JudgeSound, transcribe: Transcribe = lambda _: Transcript()
    ) -> Heard[int] | None:
        if self.answered(utterance.end):
            return None
        if utterance.stage != "end" and self._pending and self._pending[0].is_only_talk(utterance):
            return None  # Talk is not worth the processor's time until the speaker has stopped.
        if not self._pending or (self._pending[0].last.end, self._pending[1]) != (utterance.end, judge):
            self._pending = self._judge_turn(utterance, judge), judge
        turn = self._pending[0]
        if utterance.stage == "pause" or (utterance.stage == "lull" and turn.judgment.only_a_name):
            return None
        if not turn.acted_on and utterance.whole and self._transcript[0] != utterance.end:
            self._transcript = utterance.end, transcribe(np.concatenate([turn.before, utterance.sound]))
        if utterance.stage != "end" and not turn.acted_on:
            return None
        self._answered, heard = turn, _what_changed(turn)
        if heard and self._transcript[0] == utterance.end:
            return replace(heard, transcript=self._transcript[1].text, clear=self._transcript[1].clear)
        return heard

    def _judge_turn(self, utterance: Utterance, judge: JudgeSound) -> _Turn:
        def joined(before: Samples, earlier: _Turn) -> _Turn:
            sound = np.concatenate([before, utterance.sound])
            fits = utterance.whole and len(sound) <= (LONGEST_S + 1) * HEARING_RATE
            return _Turn(
                utterance,
                before,
                earlier.judge,
                earlier.judge(sound, utterance.rise) if fits else Judgment(),
                earlier.acted_on,
            )

        previous = self._answered
        if previous and previous.last.start == utterance.start:
            return joined(previous.before, previous)
        pause = utterance.start - previous.last.end if previous else np.inf
        before = np.concatenate([previous.before, previous.last.sound]) if previous else _NOTHING
        if previous and previous.judgment.unfinished and pause < RESUME_S:
            both = joined(before, previous)
            if both.judgment.meanings:
                return both
        alone = _Turn(
            utterance,
            _NOTHING,
            judge,
            judge(utterance.sound, utterance.rise) if utterance.whole else Judgment(),
        )
        goes_on = pause < CORRECT_S if alone.judgment.corrects else pause < RESUME_S and not alone.acted_on
        if previous and previous.acted_on and goes_on:
            both = joined(before, previous)
            if both.judgment.corrects or (
                both.acted_on and (alone.judgment.corrects or not alone.judgment.meanings)
            ):
                return both
        return alone


def _what_changed(turn: _Turn) -> Heard[int] | None:
    old, new = turn.replaces, turn.judgment.meanings
    if old and old == turn.acted_on:
        return None
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, turn.acted_on, strict=False))))
    return Heard(
        verdict=turn.judgment.verdict if new[same:] else "ignore",
        meanings=new[same:],
        words=turn.judgment.words if new[same:] else "",
        amends=turn.judgment.amends and not old,
        seconds=turn.last.end - turn.last.start,
        retracts=len(old) - same,
    )


def standing(heard: list[Heard[M]]) -> list[Heard[M]]:
    """These utterances are left once every retraction has been carried out."""
    left: list[Heard[M]] = []
    for one in heard:
        for _ in range(one.retracts):
            at = max(n for n, earlier in enumerate(left) if earlier.meanings)
            rest = left[at].meanings[:-1]
            left[at : at + 1] = [replace(left[at], meanings=rest)] if rest else []
        left.append(one)
    return left
