"""Whisper, made to choose among the phrases. Two figures say how far to trust its choice.

The *shortfall* is how much it would rather have written something else (see `speech.whisper.search`).
The *margin* is the lead over the next best meaning. Both are in nats.
"""

import functools
import time
from pathlib import Path

import numpy as np

from speech.phrasebook import Phrasebook, Tokens
from speech.recognizers import ACT, CONFIRM, Reading
from speech.samples import HEARING_RATE, Samples
from speech.whisper.network import Network
from speech.whisper.search import Score, Search
from speech.whisper.spelling import Vocabulary, spellings

# Higher understands more in noise, and takes more chatter for a move.
SURE_SHORTFALL, DOUBTFUL_SHORTFALL = 2.0, 5.0
SURE_MARGIN = 1.5  # lower asks "did you say?" less often, and makes more wrong moves
SLOWEST_S = 1.0  # of processor time to take in a sound; a move takes twice that. More makes the host sluggish


class Whisper:
    takes_rare_words = True

    def __init__(self, folder: Path, *, must_be_quick: bool) -> None:
        self._network = Network(folder)
        self._vocabulary = Vocabulary(self._network.vocabulary)
        self._spellings: dict[str, Tokens] = {}
        self._search = functools.lru_cache(2)(self._build_search)  # a reopened move needs the last one
        began = time.process_time()  # not the clock: a machine that is busy starting up is not a slow one
        self._network.start(np.zeros(HEARING_RATE, np.float32), self._prompt(""))
        if must_be_quick and time.process_time() - began > SLOWEST_S:
            raise TimeoutError("this machine is too slow for it")

    def spell(self, word: str, is_name: bool) -> Tokens:
        ways = spellings(word, is_name)
        self._spellings[word.lower()] = ways
        return (word.lower(),) if ways else ()

    def prepare(self, book: Phrasebook) -> None:
        self._search(book)

    def read(self, sound: Samples, book: Phrasebook) -> Reading:
        ends = self._search(book).run(self._network, sound, self._prompt(book.grammar.primer))
        ranked = sorted(ends, key=lambda words: -ends[words].odds)
        meant: dict[tuple[str, ...], tuple[Score, Tokens]] = {}
        for words in ranked:
            if match := book.parse(words):
                score, likeliest = meant.get(match.meanings, (None, words))
                meant[match.meanings] = ends[words].either(score), likeliest
        unfinished = bool(ranked and ranked[0]) and ends[ranked[0]].shortfall < SURE_SHORTFALL
        if not meant:
            return Reading(unfinished=unfinished)
        (best, words), *rivals = sorted(meant.values(), key=lambda found: -found[0].odds)
        if unfinished and ends[ranked[0]].odds > best.odds + SURE_MARGIN:
            return Reading(unfinished=True)  # "number two is" must not be taken for a move that is near it
        if best.shortfall > DOUBTFUL_SHORTFALL:
            return Reading(unfinished=unfinished)
        clear = not rivals or best.odds - rivals[0][0].odds > SURE_MARGIN
        return Reading(words, ACT if clear and best.shortfall < SURE_SHORTFALL else CONFIRM)

    def _build_search(self, book: Phrasebook) -> Search:
        return Search(book, self._vocabulary, self._spellings.__getitem__)

    def _prompt(self, text: str) -> list[int]:
        """Whisper takes the text for what was said just before, and so spells its names the same way."""
        ids = self._vocabulary.ids
        before = [ids["<|startofprev|>"], *self._vocabulary.encode(f" {text}")] if text else []
        return [*before, ids["<|startoftranscript|>"], ids["<|notimestamps|>"]]
