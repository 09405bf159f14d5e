"""A sound gets one verdict under a grammar. A later recognizer settles what an earlier one is unsure of."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from speech.audio.samples import Samples
from speech.recognition.engines import ACT, CONFIRM, Engine, Recognizer
from speech.recognition.grammar import Grammar, Verdict
from speech.recognition.phrasebook import Phrasebook

PEAK = 0.5  # Each utterance is brought to this level, so that a far seat sounds like a near one.
# In noise a recognizer is sure of things that were never said, so the confidence needed goes up by as much as
# this. With more, less chatter is taken for a move, and fewer moves are understood.
CLEAR_DB, NOISY_DB = 20.0, 10.0
CONFIRM_IN_NOISE, ACT_IN_NOISE = 0.19, 0.12


class Judgment(Struct, frozen=True):
    verdict: Verdict = "ignore"
    meanings: tuple[int, ...] = ()
    words: str = ""
    corrects: bool = False  # The words hold a "no" or "I mean".
    unfinished: bool = False  # The words may be the first half of a move.


class Judge:
    def __init__(self, recognizers: Mapping[Engine, Recognizer], grammar: Grammar[int]) -> None:
        self._books = [
            (one, Phrasebook(grammar, one.spell, loose=engine.takes_loose_phrases))
            for engine, one in recognizers.items()
        ]
        for recognizer, book in self._books:
            recognizer.prepare(book)

    def __call__(self, sound: Samples, rise: float) -> Judgment:
        """`rise` is how far the speech stood out from the background, in decibels."""
        noise = np.interp(rise, [NOISY_DB, CLEAR_DB], [1, 0])
        sound = sound * np.float32(PEAK / np.abs(sound).max(initial=1e-4))
        judgment = Judgment()
        for recognizer, book in self._books:
            if not book.phrases:  # An empty grammar can crash a recognizer.
                continue
            reading = recognizer.read(sound, book)
            parse = book.parse(reading.tokens)
            if parse is None or reading.confidence < CONFIRM + noise * CONFIRM_IN_NOISE:
                judgment = Judgment(unfinished=reading.unfinished)
            elif reading.confidence < ACT + noise * ACT_IN_NOISE or reading.contested or parse.ambiguous:
                judgment = Judgment("confirm", parse.meanings, parse.words, parse.corrects)
            else:
                return Judgment("act", parse.meanings, parse.words, parse.corrects)
        return judgment
