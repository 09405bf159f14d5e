"""The engines of a lineup read sounds under one grammar. The last of them is the one that was measured."""

from collections.abc import Mapping
from typing import cast

import numpy as np

from speech.audio.samples import Samples
from speech.recognition.engines import Engine, Reading, Recognizer, Transcriber, Transcript
from speech.recognition.grammar import Grammar
from speech.recognition.heard import Hypothesis
from speech.recognition.phrasebook import Parse, Phrasebook

N_BEST = 3
HALF_A_PHRASE = 2.5  # Joining stretches takes time, so only a first half with less shortfall is waited on.


class Reader:
    def __init__(self, recognizers: Mapping[Engine, Recognizer], grammar: Grammar[int]) -> None:
        self._grammar = grammar
        *self._others, self._main = readers = [
            (recognizer, Phrasebook(grammar, recognizer.spell, loose=engine.takes_loose_phrases))
            for engine, recognizer in recognizers.items()
        ]
        self.transcribes = list(recognizers)[-1].transcribes
        for recognizer, book in readers:
            if book.phrases:
                recognizer.prepare(book)

    def search(self, sound: Samples) -> tuple[tuple[Hypothesis[int], ...], bool]:
        """Returns the best meanings, and whether the best reading of all is only the start of a phrase."""
        readings, book, meant = _read(*self._main, sound), self._main[1], dict[object, Hypothesis[int]]()
        for reading in readings:
            if parse := book.parse(reading.tokens):
                first = meant.get(parse.meanings, Hypothesis(parse, -np.inf, np.inf))
                total = float(np.logaddexp(first.log_probability, reading.log_probability))
                meant[parse.meanings] = Hypothesis(
                    first.parse, total, min(first.shortfall, reading.shortfall)
                )
        best = sorted(meant.values(), key=lambda one: -one.log_probability)[:N_BEST]
        return tuple(best), any(_is_half_a_phrase(one, book) for one in readings[:1])

    def transcribe(self, sound: Samples) -> Transcript:
        return cast(Transcriber, self._main[0]).transcribe(sound, self._grammar.expected)

    def second_opinions(self, sound: Samples) -> tuple[Parse[int], ...]:
        parses = (book.parse(one.tokens) for other, book in self._others for one in _read(other, book, sound))
        return tuple(filter(None, parses))


def _is_half_a_phrase(reading: Reading, book: Phrasebook[int]) -> bool:
    tokens = reading.tokens
    is_begun = any(book.begins(tokens[at:]) for at in range(len(tokens) - 1))
    return reading.shortfall < HALF_A_PHRASE and is_begun and not book.parse(tokens)


def _read(recognizer: Recognizer, book: Phrasebook[int], sound: Samples) -> list[Reading]:
    """An empty grammar can crash a recognizer."""
    return sorted(recognizer.read(sound, book), key=lambda one: -one.log_probability) if book.phrases else []
