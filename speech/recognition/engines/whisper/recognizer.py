"""Whisper is made to choose among the phrases. Three figures, in nats, say how far to trust its choice.

*Doubt* is how improbable the words are, allowing for their number and for how long the speech was.
*Shortfall* is how much it would rather have written something else. *Margin* is its lead over a rival.
"""

import functools
import time

import numpy as np

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.engines import ACT, CONFIRM, Engine, Recognition, Transcript
from speech.recognition.engines.whisper.dictation import dictate
from speech.recognition.engines.whisper.network import Network
from speech.recognition.engines.whisper.search import PathScore, Search
from speech.recognition.engines.whisper.spelling import END, Vocabulary, spellings
from speech.recognition.grammar import Expected
from speech.recognition.phrasebook import Phrasebook, Tokens
from speech.recognition.utterances import speech_seconds
from speech.recognition.wording_odds import WordingOdds

# With higher limits, more is understood in noise, and more chatter is taken for a move.
SURE_DOUBT, MOST_DOUBT = 2.2, 4.5
SURE_SHORTFALL = 2.5
PER_WORD = 1.5  # Each further word forgives this much doubt, since talk seldom matches a long phrase.
USUAL_WORD_S = 0.3  # Doubt is forgiven only for as many words of this length as the speech had time for.
# Words take between these many seconds each, plus the slack. Whisper skips talk that it cannot follow, and
# makes words up from a cough: each second over or under adds this much doubt. More hurts a drawl or a rush.
FASTEST_WORD_S, SLOWEST_WORD_S, SLACK_S = 0.17, 0.45, 1.0
PER_SECOND_OVER, PER_SECOND_UNDER = 1.5, 8.0
SURE_MARGIN = 1.5  # With a lower margin, the host asks "did you say?" less often and makes more wrong moves.
SLOWEST_S = 1.0  # A machine that needs more processor time to encode a sound makes the host sluggish.
MOST_MISFIT = 3.0


def _misfit(words: int, seconds: float) -> float:
    over, under = seconds - SLACK_S - SLOWEST_WORD_S * words, FASTEST_WORD_S * (words - 1) - seconds
    return max(0, PER_SECOND_OVER * over, PER_SECOND_UNDER * under)


class Whisper:
    def __init__(self, engine: Engine) -> None:
        assert engine.model
        self._network = Network(engine.model)
        self._vocabulary = Vocabulary(self._network.vocabulary)
        self._spellings: dict[str, Tokens] = {}
        self._search = functools.lru_cache(2)(self._build_search)  # A reopened move needs the last search.
        began = time.process_time()  # By the wall clock, a machine busy starting up would seem slow.
        self._network.start(np.zeros(HEARING_RATE, np.float32), self._prompt(""))
        if engine.must_be_quick and time.process_time() - began > SLOWEST_S:
            raise TimeoutError("this machine is too slow for it")

    def spell(self, word: str, is_name: bool) -> Tokens:
        ways = spellings(word, is_name)
        self._spellings[word.lower()] = ways
        return (word.lower(),) if ways else ()

    def prepare(self, book: Phrasebook) -> None:
        self._search(book)
        if book.grammar.expected:  # The examples are counted now, or the first question would wait for it.
            WordingOdds(book.grammar.expected)

    def read(self, sound: Samples, book: Phrasebook) -> Recognition:
        ends = self._search(book).run(self._network, sound, self._prompt(book.grammar.context))
        ranked = sorted(ends, key=lambda words: -ends[words].odds)
        meant: dict[tuple[int, ...], tuple[PathScore, Tokens]] = {}
        for words in ranked:
            if match := book.parse(words):
                score, likeliest = meant.get(match.meanings, (None, words))
                meant[match.meanings] = ends[words].either(score), likeliest
        unfinished = bool(ranked and ranked[0]) and ends[ranked[0]].shortfall < SURE_SHORTFALL
        if not meant:
            return Recognition(unfinished=unfinished)
        (best, words), *rivals = sorted(meant.values(), key=lambda found: -found[0].odds)
        if unfinished and len(ranked[0]) > 1 and ends[ranked[0]].odds > best.odds + SURE_MARGIN:
            # "Number two is" must not be taken for a move that is near it.
            return Recognition(unfinished=True)
        match = book.parse(words)
        assert match
        seconds = speech_seconds(sound)
        further = np.clip(seconds / USUAL_WORD_S, 1, len(match.words.split())) - 1
        doubt = float(_misfit(len(words), seconds) - best.odds - PER_WORD * further)
        confidence = ACT - (ACT - CONFIRM) * (doubt - SURE_DOUBT) / (MOST_DOUBT - SURE_DOUBT)
        close = bool(rivals) and best.odds - rivals[0][0].odds < SURE_MARGIN
        contested = close or best.shortfall > SURE_SHORTFALL
        return Recognition(words, confidence, contested, unfinished, rivals[0][1] if rivals else ())

    def transcribe(self, sound: Samples, expected: Expected) -> Transcript:
        prompt, end = self._prompt(expected.text), self._vocabulary.ids[END]
        transcript = dictate(self._network, sound, prompt, end, WordingOdds(expected))
        # Whisper makes words up from a cough, and passes over talk that it cannot follow.
        fits = _misfit(len(transcript.text.split()), speech_seconds(sound)) < MOST_MISFIT
        return transcript if fits else Transcript()

    def _build_search(self, book: Phrasebook) -> Search:
        return Search(book, self._vocabulary, self._spellings.__getitem__)

    def _prompt(self, text: str) -> list[int]:
        """Whisper takes the text for what was said just before, and so spells its names the same way."""
        ids = self._vocabulary.ids
        before = [ids["<|startofprev|>"], *self._vocabulary.encode(f" {text}")] if text else []
        return [*before, ids["<|startoftranscript|>"], ids["<|notimestamps|>"]]
