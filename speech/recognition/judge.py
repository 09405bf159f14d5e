"""A sound gets one verdict under a grammar, from the last engine of the lineup.

Its transcript checks that verdict, and finds names that the search missed. An engine that comes before it can
only offer a guess, since nobody has measured how often that one is sure and wrong.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import cast

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.engines import ACT, CONFIRM, Engine, Follower, Recognizer, Transcriber, Transcript
from speech.recognition.grammar import Expected, Grammar, Verdict
from speech.recognition.phrasebook import Parse, Phrasebook
from speech.recognition.sound_index import SoundIndex, ends_with, likeness, words_in
from speech.recognition.utterances import speech_seconds

PEAK = 0.5  # Each utterance is brought to this level, so that a far seat sounds like a near one.
# In noise a recognizer is sure of things that were never said, so the confidence needed goes up by as much as
# this. With more, less chatter is taken for a move, and fewer moves are understood.
CLEAR_DB, NOISY_DB = 20.0, 10.0
CONFIRM_IN_NOISE, ACT_IN_NOISE = 0.19, 0.12
LONGEST_REQUEST_S = 6.0  # Longer speech is a story, and is not worth the time that it takes to write down.
# Several words heard with less confidence are checked against the transcript, which delays the reply.
BEYOND_DOUBT = 1.05
NEARLY_SURE = 0.15  # A move that lacks less confidence than this is made if the transcript is the same.
LEAST_LIKENESS = 0.55  # A transcript that sounds less like the phrase shows that something else was said.
# A transcript this near a phrase with a name is asked about. Further off, "time" passes for "Tom".
NEAR_NAME, NEAR_NAME_IN_SENTENCE = 0.36, 0.6
SAME_SOUND = 0.85  # Words this alike differ only in how they are written, as "before" and "B4" do.
# An answer in a word takes no longer than this, and is guessed at with this little confidence or likeness.
LONGEST_ANSWER_S, LEAST_GUESS = 1.4, 0.3
FURTHEST_GUESS, FURTHEST_CLEAR_GUESS = 0.62, 0.45
SHORTEST_WORD_S = 0.25  # A shorter sound is as likely to be a scrap of noise, so it is never sure.
SCRAP_S = 0.16  # A sound this short is not even asked about, unless the transcript agrees.
CLOSE_SECOND = 0.2  # A second guess is offered too if it is no further behind.


class Judgment(Struct, frozen=True):
    verdict: Verdict = "ignore"
    meanings: tuple[int, ...] = ()
    words: str = ""
    corrects: bool = False  # The words hold a "no" or "I mean".
    unfinished: bool = False  # The words may be the first half of a move.
    amends: bool = False
    only_a_name: bool = False
    nearly_sure: bool = False
    guesses: tuple[int, ...] = ()
    hunch: Parse | None = None  # The search liked this best, but not enough to ask about it.
    transcript: Transcript = Transcript()


class Judge:
    def __init__(self, recognizers: Mapping[Engine, Recognizer], grammar: Grammar[int]) -> None:
        self._grammar, self._names = grammar, {name.lower() for name in grammar.names}
        books = {
            e: Phrasebook(grammar, one.spell, loose=e.takes_loose_phrases) for e, one in recognizers.items()
        }
        # An empty grammar can crash a recognizer.
        self._readers = [(one, books[engine]) for engine, one in recognizers.items() if books[engine].phrases]
        for recognizer, book in self._readers:
            recognizer.prepare(book)
        *_, (last, recognizer) = recognizers.items()
        self._decider = (recognizer, books[last]) if books[last].phrases else None
        self._transcriber = cast(Transcriber, recognizer) if last.transcribes else None
        followers = (e for e in recognizers if e.follows and books[e].phrases)
        self._follower = next(((cast(Follower, recognizers[e]), books[e]) for e in followers), None)
        self._written: tuple[Samples, Transcript] = np.zeros(0, np.float32), Transcript()

    def follow(self, sound: Samples, *, afresh: bool) -> Parse | None:
        """Returns the move that the speech so far would be, by the engine that keeps up with it."""
        if self._follower is None:
            return None
        recognizer, book = self._follower
        return book.parse(recognizer.follow(sound, book, afresh=afresh))

    def __call__(self, sound: Samples, rise: float) -> Judgment:
        """`rise` is how far the speech stood out from the background, in decibels."""
        if self._decider is None:
            return Judgment()
        (recognizer, book), noise = self._decider, np.interp(rise, [NOISY_DB, CLEAR_DB], [1, 0])
        reading = recognizer.read(_leveled(sound), book)
        if (parse := book.parse(reading.tokens)) is None:
            return Judgment(unfinished=reading.unfinished)
        if reading.confidence < CONFIRM + noise * CONFIRM_IN_NOISE:
            parses = (parse, book.parse(reading.rival)) if reading.confidence >= LEAST_GUESS else ()
            guesses = tuple(one.meanings[0] for one in parses if one and len(one.words.split()) < 3)
            hunch = parse if parses else None
            return Judgment(unfinished=reading.unfinished, guesses=self._awaited(guesses, sound), hunch=hunch)
        is_name, lack = parse.words in self._names, ACT + noise * ACT_IN_NOISE - reading.confidence
        judgment = Judgment(
            "confirm", parse.meanings, parse.words, parse.corrects, False, parse.amends, is_name
        )
        if reading.contested or parse.ambiguous or speech_seconds(sound) < SHORTEST_WORD_S:
            return judgment
        if lack > 0:
            return replace(judgment, nearly_sure=bool(lack < NEARLY_SURE))
        is_checked = len(reading.tokens) > 1 and reading.confidence < BEYOND_DOUBT
        if is_checked and _contradicts(self._transcribe(sound), " ".join(reading.tokens)):
            return judgment
        return replace(judgment, verdict="act")

    def look_again(self, sound: Samples, judgment: Judgment) -> Judgment:
        """Speech that is no sure move is written down, and the verdict is revised by how that sounds."""
        transcript = self._transcribe(sound)
        judgment = replace(
            judgment, transcript=transcript if self._grammar.expected else Transcript(clear=transcript.clear)
        )
        written = (
            self._decider and transcript.clear and self._decider[1].parse(tuple(words_in(transcript.text)))
        )
        if written and written.meanings == judgment.meanings:
            return replace(judgment, verdict="act") if judgment.nearly_sure else judgment
        if written and " " not in judgment.words:  # A phrase of several words is better evidence than this.
            return replace(judgment, verdict="confirm", meanings=written.meanings, words=written.words)
        hunch = judgment.hunch
        if hunch and " " in hunch.words and likeness(transcript.text, hunch.words) >= SAME_SOUND:
            return replace(
                judgment, verdict="confirm", meanings=hunch.meanings, words=hunch.words, guesses=()
            )
        is_scrap = (
            speech_seconds(sound) < SCRAP_S and likeness(transcript.text, judgment.words) < LEAST_LIKENESS
        )
        if is_scrap and self._transcriber:
            return Judgment()
        if judgment.meanings and not _contradicts(transcript, judgment.words, allow_more=True):
            return judgment
        doubted = self._awaited(judgment.meanings[:1], sound)
        judgment = Judgment(
            unfinished=judgment.unfinished,
            guesses=doubted or judgment.guesses,
            transcript=judgment.transcript,
        )
        if self._grammar.needs_wake_word:
            return judgment
        near = self._index.nearest(transcript.text) if transcript.text else []
        close = [one for one in near[:2] if one.distance <= near[0].distance + CLOSE_SECOND]
        limit = NEAR_NAME_IN_SENTENCE if close and len(close[0].words.split()) > 3 else NEAR_NAME
        if close and close[0].distance <= limit and not close[1:]:
            return replace(judgment, verdict="confirm", meanings=(close[0].meaning,), words=close[0].words)
        furthest = FURTHEST_CLEAR_GUESS if transcript.clear else FURTHEST_GUESS
        by_sound = tuple(one.meaning for one in close if one.distance <= furthest)
        if transcript.clear and not by_sound and not doubted and " " in transcript.text:
            return replace(judgment, guesses=())
        guesses = (*judgment.guesses[:1], *self._awaited(by_sound, sound), *judgment.guesses[1:])
        return replace(judgment, guesses=tuple(dict.fromkeys(guesses))[:2] or self._first_ears_guess(sound))

    def stands_alone(self, word: Judgment, talk: Judgment, together: Samples) -> bool:
        """A word that sounds like a move by itself may be the end of a sentence that had a pause in it."""
        text = self._transcribe(together).text
        was_cut_off = talk.transcript.text[-1:].isalnum()
        is_passed_over = len(words_in(text)) <= len(words_in(talk.transcript.text)) and not was_cut_off
        return is_passed_over or ends_with(text, word.words) >= LEAST_LIKENESS

    @cached_property
    def _index(self) -> SoundIndex:
        return SoundIndex(self._grammar)

    def _awaited(self, meanings: tuple[int, ...], sound: Samples) -> tuple[int, ...]:
        is_short = SHORTEST_WORD_S <= speech_seconds(sound) <= LONGEST_ANSWER_S
        return meanings if is_short and self._grammar.awaited.issuperset(meanings) else ()

    def _first_ears_guess(self, sound: Samples) -> tuple[int, ...]:
        for recognizer, book in self._readers:
            if (recognizer, book) != self._decider:
                reading = recognizer.read(_leveled(sound), book)
                if (
                    (parse := book.parse(reading.tokens))
                    and reading.confidence >= ACT
                    and not reading.contested
                ):
                    return parse.meanings[:1]
        return ()

    def _transcribe(self, sound: Samples) -> Transcript:
        if self._transcriber is None or len(sound) > LONGEST_REQUEST_S * HEARING_RATE:
            return Transcript()
        if not np.array_equal(sound, self._written[0]):
            expected = self._grammar.expected or Expected(", ".join(self._grammar.names))
            self._written = sound, self._transcriber.transcribe(_leveled(sound), expected)
        return self._written[1]


def _contradicts(transcript: Transcript, words: str, *, allow_more: bool = False) -> bool:
    """With `allow_more`, the words may be only a part of what was said, as they are after a lead-in."""
    said, count = words_in(transcript.text), len(words.split())
    if not transcript.clear or len(said) < 2:
        return False
    runs = [said[at : at + n] for at in range(len(said)) for n in (count, count + 1)] if allow_more else []
    return all(likeness(" ".join(run), words) < LEAST_LIKENESS for run in (said, *runs))


def _leveled(sound: Samples) -> Samples:
    return sound * np.float32(PEAK / np.abs(sound).max(initial=1e-4))
