"""Whisper reads a stretch twice from one encoding: held to the phrases, and freely."""

import functools
import time

import numpy as np

from speech.audio.samples import HEARING_RATE, Samples
from speech.language.trigrams import Expected, Lean
from speech.recognition.engines import Engine, Reading, Transcript
from speech.recognition.engines.whisper.dictation import dictate
from speech.recognition.engines.whisper.network import Network
from speech.recognition.engines.whisper.search import Search
from speech.recognition.engines.whisper.spelling import END, Vocabulary, spellings
from speech.recognition.phrasebook import Phrasebook, Tokens

SLOWEST_S = 1.0  # A machine that needs more processor time to encode a sound makes the host sluggish.


class Whisper:
    def __init__(self, engine: Engine) -> None:
        assert engine.model
        self._network = Network(engine.model)
        self._vocabulary = Vocabulary(self._network.vocabulary)
        self._spellings: dict[str, Tokens] = {}
        self._search = functools.lru_cache(1)(self._build_search)
        began = time.process_time()  # By the wall clock, a machine busy starting up would seem slow.
        self._network.start(np.zeros(HEARING_RATE, np.float32), self._prompt(""))
        if engine.must_be_quick and time.process_time() - began > SLOWEST_S:
            raise TimeoutError("this machine is too slow for it")

    def spell(self, word: str, is_name: bool) -> Tokens:
        ways = spellings(word, is_name)
        self._spellings[word.lower()] = ways
        return (word.lower(),) if ways else ()

    def prepare(self, book: Phrasebook[int]) -> None:
        self._search(book)
        Lean(book.grammar.expected)  # The examples are counted now, or the first question would wait for it.

    def read(self, sound: Samples, book: Phrasebook[int]) -> list[Reading]:
        ends = self._search(book).run(self._network, sound, self._prompt(book.grammar.context))
        return [Reading(words, *score) for words, score in ends.items() if words]

    def transcribe(self, sound: Samples, expected: Expected) -> Transcript:
        prompt, end = self._prompt(expected.text), self._vocabulary.ids[END]
        return dictate(self._network, sound, prompt, end, Lean(expected))

    def _build_search(self, book: Phrasebook[int]) -> Search:
        return Search(book, self._vocabulary, self._spellings.__getitem__)

    def _prompt(self, text: str) -> list[int]:
        """Whisper takes the text for what was said just before, and so spells its names the same way."""
        ids = self._vocabulary.ids
        before = [ids["<|startofprev|>"], *self._vocabulary.encode(f" {text}")] if text else []
        return [*before, ids["<|startoftranscript|>"], ids["<|notimestamps|>"]]
