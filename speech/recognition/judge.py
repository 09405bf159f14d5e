"""A sound gets one verdict under a grammar. A later recognizer settles what an earlier one is unsure of."""

from collections.abc import Mapping
from typing import cast

import numpy as np
from msgspec import Struct

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.engines import ACT, CONFIRM, Engine, Recognizer, Transcriber, Transcript
from speech.recognition.grammar import Grammar, Verdict
from speech.recognition.phrasebook import Phrasebook

PEAK = 0.5  # Each utterance is brought to this level, so that a far seat sounds like a near one.
# In noise a recognizer is sure of things that were never said, so the confidence needed goes up by as much as
# this. With more, less chatter is taken for a move, and fewer moves are understood.
CLEAR_DB, NOISY_DB = 20.0, 10.0
CONFIRM_IN_NOISE, ACT_IN_NOISE = 0.19, 0.12
LONGEST_REQUEST_S = 6.0  # Longer speech is a story, and is not worth the time that it takes to write down.


class Judgment(Struct, frozen=True):
    verdict: Verdict = "ignore"
    meanings: tuple[int, ...] = ()
    words: str = ""
    corrects: bool = False  # The words hold a "no" or "I mean".
    unfinished: bool = False  # The words may be the first half of a move.
    amends: bool = False
    only_a_name: bool = False


class Judge:
    def __init__(self, recognizers: Mapping[Engine, Recognizer], grammar: Grammar[int]) -> None:
        self._books = [
            (one, Phrasebook(grammar, one.spell, loose=engine.takes_loose_phrases))
            for engine, one in recognizers.items()
        ]
        for recognizer, book in self._books:
            recognizer.prepare(book)
        self._names, self._expected = {name.lower() for name in grammar.names}, grammar.expected
        self._transcribers = [
            cast(Transcriber, one) for engine, one in recognizers.items() if engine.transcribes
        ]

    def transcribe(self, sound: Samples) -> Transcript:
        if not (self._expected and self._transcribers) or len(sound) > LONGEST_REQUEST_S * HEARING_RATE:
            return Transcript()
        return self._transcribers[0].transcribe(_leveled(sound), self._expected)

    def __call__(self, sound: Samples, rise: float) -> Judgment:
        """`rise` is how far the speech stood out from the background, in decibels."""
        noise = np.interp(rise, [NOISY_DB, CLEAR_DB], [1, 0])
        sound = _leveled(sound)
        judgment = Judgment()
        for recognizer, book in self._books:
            if not book.phrases:  # An empty grammar can crash a recognizer.
                continue
            reading = recognizer.read(sound, book)
            parse = book.parse(reading.tokens)
            if parse is None or reading.confidence < CONFIRM + noise * CONFIRM_IN_NOISE:
                judgment = Judgment(unfinished=reading.unfinished)
            elif reading.confidence < ACT + noise * ACT_IN_NOISE or reading.contested or parse.ambiguous:
                judgment = Judgment(
                    "confirm", parse.meanings, parse.words, parse.corrects, amends=parse.amends
                )
            else:
                is_name = parse.words in self._names
                return Judgment(
                    "act", parse.meanings, parse.words, parse.corrects, False, parse.amends, is_name
                )
        return judgment


def _leveled(sound: Samples) -> Samples:
    return sound * np.float32(PEAK / np.abs(sound).max(initial=1e-4))
