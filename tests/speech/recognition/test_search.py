"""Whisper's closed search, over a network whose every choice is given."""

import numpy as np

from speech.audio.samples import HEARING_RATE
from speech.recognition.engines.whisper.search import Search
from speech.recognition.engines.whisper.spelling import END, Vocabulary, spellings
from speech.recognition.grammar import Grammar
from speech.recognition.phrasebook import Phrasebook

TOKENS = [",", " well", " draw", END]


class Scripted:
    def __init__(self, *tokens):
        self._rows = [np.where(np.array(TOKENS) == token, 0, -30).astype(np.float32) for token in tokens]

    def start(self, sound, prompt):
        return 0, self._rows[0]

    def extend(self, branches, tokens):
        return [at + 1 for at in branches], np.array([self._rows[at + 1] for at in branches])


def test_words_that_are_spelled_alike_do_not_multiply_when_they_are_repeated():
    book = Phrasebook(Grammar(phrases={"draw": 1}, lead_ins=("well", "we'll")))
    search = Search(book, Vocabulary(TOKENS), lambda word: spellings(word, False))
    ends = search.run(Scripted(*[" well"] * 10, " draw", END), np.zeros(2 * HEARING_RATE, np.float32), [])
    assert [book.parse(words).meanings for words in ends] == [(1,)]
