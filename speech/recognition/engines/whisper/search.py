"""In this beam search, Whisper may only write rows of a phrasebook's pieces.

A path's *shortfall* is how far its chunks fell below Whisper's free choice at each step, summed, in nats.
Talk that is no move runs up a large one within a word or two, which also ends the search.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from speech.audio.samples import HEARING_RATE, Samples
from speech.recognition.engines.whisper.network import Network
from speech.recognition.engines.whisper.spelling import END, PUNCTUATION, Vocabulary
from speech.recognition.phrasebook import Phrasebook, Tokens

WIDTH = 6  # Keeping more paths at each step is slower, and keeping fewer loses a name that starts badly.
HOPELESS = 7.0  # This shortfall ends a path. With a lower one, doubtful moves are lost.
CREDIT, MOST_CREDIT = 1.0, 3.0  # Each word excuses some shortfall, since talk seldom gets far.
FAR_BEHIND = 4.0  # A rival further behind the best finished move would not change the decision.
STEPS_PER_S = 9  # Fewer steps cut a fast talker short, and more only let Whisper go round in a loop.
MOST_MARKS_IN_A_ROW = 2


class Position(NamedTuple):
    words: Tokens = ()
    piece: Tokens = ()  # These words of the current piece have been written.
    letters: str = ""  # These letters of the current word have been written.


class PathScore(NamedTuple):
    log_probability: float
    shortfall: float

    def either(self, other: "PathScore | None") -> "PathScore":
        if other is None:
            return self
        return PathScore(
            float(np.logaddexp(self.log_probability, other.log_probability)),
            min(self.shortfall, other.shortfall),
        )


class _Path(NamedTuple):
    score: PathScore
    places: frozenset[Position]
    marks: int = 0


class Search:
    def __init__(self, book: Phrasebook[int], vocabulary: Vocabulary, spell: Callable[[str], Tokens]) -> None:
        self._book, self._vocabulary, self._spell = book, vocabulary, spell
        self._next_words: defaultdict[Tokens, set[str]] = defaultdict(set)
        for piece in book.pieces:
            for at, word in enumerate(piece):
                self._next_words[piece[:at]].add(word)
        self._options = functools.cache(self._list_options)

    def run(self, network: Network, sound: Samples, prompt: list[int]) -> dict[Tokens, PathScore]:
        """Every row of words that Whisper could end on is returned, whether or not it makes a move."""
        branch, first = network.start(sound, prompt)
        paths, branches, scores = [_Path(PathScore(0, 0), frozenset([Position()]))], [branch], first[None]
        ends: dict[Tokens, PathScore] = {}
        parse = functools.cache(self._book.parse)
        for _ in range(2 + STEPS_PER_S * len(sound) // HEARING_RATE):
            steps: list[tuple[_Path, int, str]] = []
            for row, path in enumerate(paths):
                for chunk, longer in self._steps(path, self._vocabulary.by_chunk(scores[row])):
                    if chunk != END:
                        steps.append((longer, row, chunk))
                        continue
                    for words in {place.words for place in path.places if not place.letters}:
                        ends[words] = longer.score.either(ends.get(words))
            steps.sort(key=lambda step: -step[0].score.log_probability)
            if best := max(filter(parse, ends), key=lambda words: ends[words].log_probability, default=None):
                steps = [step for step in steps if _could_rival(step[0], best, ends[best])]
            del steps[WIDTH:]
            if not steps:
                break
            tokens = [self._vocabulary.likeliest_token(chunk, scores[row]) for _, row, chunk in steps]
            branches, scores = network.extend([branches[row] for _, row, _ in steps], tokens)
            paths = [path for path, _, _ in steps]
        return ends

    def _steps(self, path: _Path, scores: Samples) -> Iterator[tuple[str, _Path]]:
        best, numbers = float(scores.max()), self._vocabulary.chunks
        credit = min(CREDIT * max(len(place.words) for place in path.places), MOST_CREDIT)
        least = best + path.score.shortfall - HOPELESS - credit
        onward: defaultdict[str, set[Position]] = defaultdict(set)
        for place in path.places:
            chunks, their_numbers, completed = self._options(place.piece, place.letters)
            likely = np.flatnonzero(scores[their_numbers] > least)
            for at in likely[np.argsort(-scores[their_numbers[likely]])[:WIDTH]]:
                for word in completed[at]:
                    onward[chunks[at]].update(self._after(place, chunks[at], word))
        for mark in (END, PUNCTUATION) if path.marks < MOST_MARKS_IN_A_ROW else (END,):
            if scores[numbers[mark]] > least:
                onward[mark] = set(path.places)
        for chunk, places in onward.items():
            if not places:  # The chunk ends a piece that cannot stand here.
                continue
            own = float(scores[numbers[chunk]])
            score = PathScore(path.score.log_probability + own, path.score.shortfall + best - own)
            yield chunk, _Path(score, self._distinct(places), path.marks + 1 if chunk == PUNCTUATION else 0)

    def _distinct(self, places: set[Position]) -> frozenset[Position]:
        """Each "well" could be a "we'll", so a row of them would double the places at every word."""
        kept: dict[object, Position] = {}
        for place in sorted(places):
            whole_pieces = place.words[: len(place.words) - len(place.piece)]
            kept.setdefault((self._book.state(whole_pieces), place.piece, place.letters), place)
        return frozenset(kept.values())

    def _after(self, place: Position, chunk: str, word: str) -> Iterator[Position]:
        if not word:
            yield place._replace(letters=place.letters + chunk)
            return
        words, piece = (*place.words, word), (*place.piece, word)
        if piece in self._next_words:
            yield Position(words, piece)
        if piece in self._book.pieces and self._book.allows(words):
            yield Position(words)

    def _list_options(self, piece: Tokens, begun: str) -> tuple[list[str], np.ndarray, list[set[str]]]:
        """Each possible next chunk comes with its number and the words that it completes ("" for none)."""
        known = self._vocabulary.chunks
        options: defaultdict[str, set[str]] = defaultdict(set)
        for word in self._next_words[piece]:
            for rest in (way[len(begun) :] for way in self._spell(word) if way.startswith(begun)):
                for end in range(1, len(rest) + 1):
                    if rest[:end] in known:
                        options[rest[:end]].add(word if end == len(rest) else "")
        chunks = sorted(options)
        return chunks, np.array([known[chunk] for chunk in chunks], int), [options[chunk] for chunk in chunks]


def _could_rival(path: _Path, best: Tokens, score: PathScore) -> bool:
    if path.score.log_probability > score.log_probability:
        return True
    adds_to_it = any(place.words[: len(best)] == best for place in path.places)
    return not adds_to_it and path.score.log_probability > score.log_probability - FAR_BEHIND
