"""Held to a grammar, PocketSphinx hears a move in anything, so each phrase is scored against a free loop of
single phones, which can follow any talk. The best phrase that means something else is scored too.
"""

import contextlib
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable

from pocketsphinx import Decoder, get_model_path

from speech.audio.samples import Samples, to_pcm
from speech.language import pronounce
from speech.recognition.engines import Engine, Reading
from speech.recognition.phrasebook import Phrasebook, Tokens

# These bring the decoder's units near to nats: its score for a whole stretch, and its score for each frame.
UNITS_A_NAT, UNITS_A_FRAME = 150.0, 3.0
HOPELESS = 6.0  # With a greater shortfall, a rival is not worth the processor's time.
PHONE_PROBABILITY = 1e-2  # The scores are relative to this cost of each phone in the loop.
FILLER_PROBABILITY = 1e-3  # Likelier lead-ins and tails would soak up chatter.
GOING_ON_PROBABILITY = 1e-12  # A likelier second phrase would split one move into two.
# The default beams can prune the right phrase, or a rival and so make a close call look sure.
BEAMS = {"beam": 1e-80, "pbeam": 1e-80, "wbeam": 1e-60}
MOST_STATES = 1500  # The beams narrow beyond this many, as they do on talk, which fits every phrase as badly.

Arc = tuple[int, int, float, str] | tuple[int, int, float]
_START, _SAID, _END = range(3)


class Sphinx:
    def __init__(self, _: Engine) -> None:
        # Scores are relative to each frame's best sound: only with all computed can two searches be compared.
        settings = {"compallsen": True, "topn": 3, "bestpath": False, "maxhmmpf": MOST_STATES, **BEAMS}
        # On Windows it cannot open a path with a letter outside ASCII.
        with contextlib.chdir(get_model_path("en-us")):
            self._decoder = Decoder(hmm="en-us", lm=None, dict=None, loglevel="FATAL", **settings)
        self._tokens: dict[tuple[pronounce.Phones, ...], str] = {}
        self._book: Phrasebook[int] | None = None
        for phone in pronounce.PHONES:
            self._decoder.add_word(phone, phone, False)
        self._add("phones", [(_START, _START, PHONE_PROBABILITY, p) for p in pronounce.PHONES], _START)

    def spell(self, word: str, is_name: bool) -> Tokens:
        """A token stands for a sound, so any characters will do, and Jon is seen to be John."""
        sounds = tuple(sorted(pronounce.pronunciations(word, is_name)))
        if not sounds:
            return ()
        if sounds not in self._tokens:
            token = self._tokens[sounds] = f"w{len(self._tokens)}"
            for n, phones in enumerate(sounds, 1):
                self._decoder.add_word(token if n == 1 else f"{token}({n})", " ".join(phones), False)
        return (self._tokens[sounds],)

    def prepare(self, book: Phrasebook[int]) -> None:
        if book is not self._book and book.phrases:
            self._add("phrases", _arcs(book, book.phrases), _END)
            self._book = book

    def read(self, sound: Samples, book: Phrasebook[int]) -> list[Reading]:
        self.prepare(book)
        pcm = to_pcm(sound)
        tokens, score = self._search("phrases", pcm)
        if not (match := book.parse(tokens)):
            return [Reading(tokens, 0, 0)] if tokens else []
        frames = sum(s.end_frame - s.start_frame + 1 for s in self._decoder.seg() if s.word[0] == "w")
        free, found = self._search("phones", pcm)[1], [(tokens, score)]
        rivals = [phrase for phrase, meanings in book.phrases.items() if match.meanings[-1] not in meanings]
        if rivals and (free - score) / frames / UNITS_A_FRAME < HOPELESS:
            self._add("rivals", _arcs(book, rivals), _END)
            found.append(self._search("rivals", pcm))
        return [
            Reading(tokens, (score - free) / UNITS_A_NAT, (free - score) / frames / UNITS_A_FRAME)
            for tokens, score in found
            if tokens and math.isfinite(score - free)  # A very poor score underflows.
        ]

    def _add(self, name: str, arcs: list[Arc], final: int) -> None:
        self._decoder.add_fsg(name, self._decoder.create_fsg(name, _START, final, arcs))

    def _search(self, name: str, pcm: bytes) -> tuple[Tokens, float]:
        self._decoder.activate_search(name)
        self._decoder.start_stream()  # A new stream forgets the last utterance's noise.
        self._decoder.start_utt()
        self._decoder.process_raw(pcm, full_utt=True)
        self._decoder.end_utt()
        best = self._decoder.hyp()
        if best is None or not best.score:
            return (), -math.inf
        return tuple(best.hypstr.split()), self._decoder.logmath.log(best.score)


def _arcs(book: Phrasebook[int], phrases: Iterable[Tokens]) -> list[Arc]:
    """The graph is `(lead_in* phrase correction?)+ tail?`. For speed, phrases share their states."""
    arcs: list[Arc] = [(_SAID, _END, 1.0)]
    numbers = itertools.count(_END + 1)
    states: dict[tuple[frozenset[Tokens], int], int] = {}

    def connect(start: int, texts: Iterable[Tokens], end: int, probability: float = 1.0) -> None:
        rests: dict[str, set[Tokens]] = defaultdict(set)
        for text in texts:
            rests[text[0]].add(text[1:])
        for token, rest in rests.items():
            if () in rest:
                arcs.append((start, end, probability, token))
            if more := frozenset(rest - {()}):
                if (more, end) not in states:
                    states[more, end] = next(numbers)
                    connect(states[more, end], sorted(more), end)
                arcs.append((start, states[more, end], probability, token))

    connect(_START, book.lead_ins, _START, FILLER_PROBABILITY)
    connect(_START, phrases, _SAID)
    connect(_SAID, book.corrections, _START, GOING_ON_PROBABILITY)
    connect(_SAID, book.tails, _END, FILLER_PROBABILITY)
    if book.grammar.chained:
        arcs.append((_SAID, _START, GOING_ON_PROBABILITY))
    return arcs
