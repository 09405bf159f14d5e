"""A complete move is answered at once, and reopened if the speaker goes on.

"Tom" is acted on after a short lull. If "...no, Maria" or "...stop looking at my phone" follows, both parts
are judged as one, by the grammar that the first was said to, and what no longer holds is retracted.
"""

from itertools import takewhile
from typing import Protocol

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.grammar import Heard, M
from speech.recognition.judge import Judgment
from speech.recognition.utterances import LONGEST_S, Utterance

RESUME_S = 2.0  # A sentence may pause this long. A longer wait joins the words of different people.
CORRECT_S = 4.0  # A correction may come this late, because it may follow the host's read-back.

# A word this soon after other talk may belong to it, as it does when a child reads or hunts for a word.
SAME_SENTENCE_S, LONGEST_WORD_S = 1.0, 1.0
LONGEST_CHOPPED_WORD_S = 0.75  # Over the host, words that take longer each are scraps of other talk.

_NOTHING: Samples = np.zeros(0, np.float32)


class Judges(Protocol):
    def __call__(self, sound: Samples, rise: float, /) -> Judgment: ...

    def look_again(self, sound: Samples, judgment: Judgment, /) -> Judgment: ...

    def stands_alone(self, word: Judgment, talk: Judgment, together: Samples, /) -> bool: ...


class _Turn(Struct, frozen=True):
    last: Utterance
    before: Samples  # This is the sound of the earlier utterances that the turn joins.
    judge: Judges
    judgment: Judgment
    replaces: tuple[int, ...] = ()  # These meanings were acted on before the speaker went on.
    is_scrap: bool = False  # It is the end of some other sentence.

    @property
    def is_talk(self) -> bool:
        return (
            not (self.judgment.meanings or self.judgment.guesses)
            and self.last.end - self.last.start > LONGEST_WORD_S
        )

    @property
    def acted_on(self) -> tuple[int, ...]:
        return self.judgment.meanings if self.judgment.verdict == "act" else ()

    def is_only_talk(self, longer: Utterance) -> bool:
        return (
            self.last.start == longer.start
            and self.last.end != longer.end
            and not (self.judgment.meanings or self.judgment.guesses or self.judgment.unfinished)
        )


class Turns:
    def __init__(self) -> None:
        self._answered: _Turn | None = None
        self._pending: tuple[_Turn, Judges] | None = None  # Judging starts early, during the pause.
        self._revised: _Turn | None = None
        self.coming: Heard[int] | None = None  # This will be heard if the speaker stays silent.

    def answered(self, end: float) -> bool:
        return self._answered is not None and self._answered.last.end == end

    def respond(self, utterance: Utterance, judge: Judges) -> Heard[int] | None:
        if self.answered(utterance.end):
            return None
        if (
            utterance.stage in ("pause", "lull")
            and self._pending
            and self._pending[0].is_only_talk(utterance)
        ):
            return None  # Talk is not worth the processor's time until the speaker may have stopped.
        if not self._pending or (self._pending[0].last.end, self._pending[1]) != (utterance.end, judge):
            self._pending, self._revised = (self._judge_turn(utterance, judge), judge), None
        turn = self._pending[0]
        if utterance.stage == "pause" or (utterance.stage == "lull" and turn.judgment.only_a_name):
            self.coming = _what_changed(turn) if turn.acted_on else None
            return None
        if not turn.acted_on and utterance.whole and not turn.is_scrap:
            if self._revised is None:
                sound = np.concatenate([turn.before, utterance.sound])
                looker = turn.judge if turn.judgment.meanings else judge
                revised = looker.look_again(sound, turn.judgment)
                self._revised = replace(turn, judgment=_ungarbled(turn, revised))
                self.coming = _what_changed(self._revised)
            turn = self._revised
        if utterance.stage != "end" and not turn.acted_on:
            return None
        if not turn.judgment.meanings and not turn.replaces:
            turn = _by_another_view(turn, judge)
        self._answered, self.coming = turn, None
        return _what_changed(turn)

    def _judge_turn(self, utterance: Utterance, judge: Judges) -> _Turn:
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
        is_word = utterance.end - utterance.start <= LONGEST_WORD_S
        if previous and previous.is_talk and is_word and pause < SAME_SENTENCE_S:
            return _after_talk(alone, previous)
        return alone


def _ungarbled(turn: _Turn, revised: Judgment) -> Judgment:
    """Talk that the echo canceller has chopped is written down as all sorts of things."""
    seconds, written = turn.last.end - turn.last.start, len(revised.transcript.text.split())
    if not turn.last.chopped or (revised.transcript.clear and seconds <= LONGEST_CHOPPED_WORD_S * written):
        return revised
    if not turn.judgment.meanings:
        return turn.judgment
    is_longer = seconds > LONGEST_CHOPPED_WORD_S * len(revised.words.split())
    return Judgment() if is_longer and not turn.judgment.nearly_sure else revised


def _by_another_view(turn: _Turn, judge: Judges) -> _Turn:
    """A second try has more chances to be wrong, so it is only asked about, and a part must be sure."""
    for view in turn.last.other_views:
        judgment, is_whole = judge(view, turn.last.rise), len(view) == len(turn.last.sound)
        if judgment.meanings and (is_whole or judgment.verdict == "act"):
            return replace(turn, judgment=replace(judgment, verdict="confirm"))
    return turn


def _after_talk(word: _Turn, talk: _Turn) -> _Turn:
    together = np.concatenate([talk.last.sound, word.last.sound])
    if word.judgment.meanings and word.judge.stands_alone(word.judgment, talk.judgment, together):
        return word
    if word.acted_on:
        return replace(word, judgment=replace(word.judgment, verdict="confirm"))
    return replace(word, judgment=Judgment(), is_scrap=True)


def _what_changed(turn: _Turn) -> Heard[int] | None:
    old, new = turn.replaces, turn.judgment.meanings
    if old and old == turn.acted_on:
        return None
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, turn.acted_on, strict=False))))
    return Heard(
        verdict=turn.judgment.verdict if new[same:] else "ignore",
        meanings=new[same:],
        words=turn.judgment.words if new[same:] else "",
        guesses=turn.judgment.guesses,
        transcript=turn.judgment.transcript.text,
        clear=turn.judgment.transcript.clear,
        amends=turn.judgment.amends and not old,
        seconds=turn.last.end - turn.last.start,
        retracts=len(old) - same,
    )


def standing(heard: list[Heard[M]]) -> list[Heard[M]]:
    """Returns each utterance as it is once every retraction has been carried out."""
    left: list[Heard[M]] = []
    for one in heard:
        for _ in range(one.retracts):
            at = max(n for n, earlier in enumerate(left) if earlier.meanings)
            rest = left[at].meanings[:-1]
            left[at] = replace(left[at], meanings=rest) if rest else Heard(verdict="ignore")
        left.append(one)
    return left
