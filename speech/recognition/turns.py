"""Answers a complete move at once, and reopens it if the speaker goes on.

"Tom" is acted on after a short lull. If "...no, Maria" or "...stop looking at my phone" follows, both parts
are judged as one, by the grammar that the first was said to, and what no longer holds is retracted.
"""

from collections.abc import Callable
from itertools import takewhile

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.grammar import Heard
from speech.recognition.judge import Judgment
from speech.recognition.utterances import LONGEST_S, Utterance

RESUME_S = 2.0  # the longest pause in mid-sentence; longer joins the words of different people
CORRECT_S = 4.0  # for "no, Maria", which may follow the host's read-back

Judge = Callable[[Samples, float], Judgment]
_NOTHING: Samples = np.zeros(0, np.float32)


class _Turn(Struct, frozen=True):
    last: Utterance
    before: Samples  # the earlier utterances that it was joined to
    judge: Judge
    judgment: Judgment
    replaces: tuple[str, ...] = ()  # what an earlier part of it has had done

    @property
    def done(self) -> tuple[str, ...]:
        return self.judgment.meanings if self.judgment.verdict == "act" else ()

    def is_only_talk(self, longer: Utterance) -> bool:
        """Whether this was the beginning of that utterance, and of no move."""
        return self.last.start == longer.start and self.judgment == Judgment()


class Turns:
    def __init__(self) -> None:
        self._told: _Turn | None = None
        self._ready: tuple[_Turn, Judge] | None = None  # judged during the pause, and by which grammar

    def answered(self, end: float) -> bool:
        """Whether the speech that ended at this moment has been dealt with."""
        return self._told is not None and self._told.last.end == end

    def take(self, utterance: Utterance, judge: Judge) -> Heard | None:
        if self.answered(utterance.end):
            return None
        if utterance.stage != "end" and self._ready and self._ready[0].is_only_talk(utterance):
            return None  # not worth the processor's time until the speaker has stopped
        if not self._ready or (self._ready[0].last.end, self._ready[1]) != (utterance.end, judge):
            self._ready = self._weigh(utterance, judge), judge
        turn = self._ready[0]
        if utterance.stage == "pause" or (utterance.stage == "lull" and not turn.done):
            return None
        self._told = turn
        return _news(turn)

    def _weigh(self, utterance: Utterance, judge: Judge) -> _Turn:
        def joined(before: Samples, earlier: _Turn) -> _Turn:
            sound = np.concatenate([before, utterance.sound])
            fits = utterance.whole and len(sound) <= (LONGEST_S + 1) * HEARING_RATE
            return _Turn(
                utterance,
                before,
                earlier.judge,
                earlier.judge(sound, utterance.rise) if fits else Judgment(),
                earlier.done,
            )

        told = self._told
        if told and told.last.start == utterance.start:
            return joined(told.before, told)
        pause = utterance.start - told.last.end if told else np.inf
        before = np.concatenate([told.before, told.last.sound]) if told else _NOTHING
        if told and told.judgment.unfinished and pause < RESUME_S:
            both = joined(before, told)
            if both.judgment.meanings:
                return both
        alone = _Turn(
            utterance,
            _NOTHING,
            judge,
            judge(utterance.sound, utterance.rise) if utterance.whole else Judgment(),
        )
        goes_on = pause < CORRECT_S if alone.judgment.corrects else pause < RESUME_S and not alone.done
        if told and told.done and goes_on:
            both = joined(before, told)
            if both.judgment.corrects or (
                both.done and (alone.judgment.corrects or not alone.judgment.meanings)
            ):
                return both
        return alone


def _news(turn: _Turn) -> Heard | None:
    old, new = turn.replaces, turn.judgment.meanings
    if old and old == turn.done:
        return None
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, turn.done, strict=False))))
    return Heard(
        verdict=turn.judgment.verdict if new[same:] else "ignore",
        meanings=new[same:],
        words=turn.judgment.words if new[same:] else "",
        seconds=turn.last.end - turn.last.start,
        retracts=len(old) - same,
    )


def standing(heard: list[Heard]) -> list[Heard]:
    """What is left of a row of utterances once every retraction has been carried out."""
    left: list[Heard] = []
    for one in heard:
        for _ in range(one.retracts):
            at = max(n for n, earlier in enumerate(left) if earlier.meanings)
            rest = left[at].meanings[:-1]
            left[at : at + 1] = [replace(left[at], meanings=rest)] if rest else []
        left.append(one)
    return left
