"""Whisper writes down whatever was said. A narrow beam leans toward the wording of the examples."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from speech.audio.samples import Samples
from speech.language.trigrams import END, Lean
from speech.language.words import WORD, split
from speech.recognition.engines import Transcript
from speech.recognition.engines.whisper.network import Network
from speech.recognition.engines.whisper.search import STEPS_PER_S
from speech.segmenting.stretches import speech_seconds

WIDTH, TOKENS_TRIED = 3, 5
UNLIKELY_END = 1.0  # Every word costs, so stopping early would win if it were tried this far behind the best.
FAR_BEHIND = 3.0  # A path this many nats behind the best is not worth the processor's time.


class _Path(NamedTuple):
    text: str = ""
    log_probability: float = 0.0
    tokens: int = 0
    score: float = 0.0  # This is the log probability, with the lean toward usual wording.


class _Step(NamedTuple):
    path: _Path
    row: int
    token: int


def dictate(network: Network, sound: Samples, prompt: list[int], end: int, usual: Lean) -> Transcript:
    branch, first = network.start(sound, prompt)
    paths, branches, scores, ended = [_Path()], [branch], first[None], list[_Step]()
    for _ in range(4 + int(STEPS_PER_S * speech_seconds(sound))):
        steps: list[_Step] = []
        for row, path in enumerate(paths):
            for token in _likeliest(scores[row, : end + 1]):
                if token == end and scores[row, end] < scores[row, :end].max() - UNLIKELY_END:
                    continue
                text = path.text + ("" if token == end else network.vocabulary[token])
                if is_over := token == end or _repeats(split(text)):
                    text = text if token == end else _before_word(text, -2)
                log_probability = path.log_probability + float(scores[row, token])
                lean = usual.score([*split(text), *[END] * is_over], whole=is_over or _ends_a_word(text))
                if text.strip():
                    longer = _Path(text, log_probability, path.tokens + 1, log_probability + lean)
                    (ended if is_over else steps).append(_Step(longer, row, token))
        best_ended = max((step.path.score for step in ended), default=-np.inf)
        steps = [step for step in _best_of(steps) if step.path.score > best_ended]
        if not steps:
            break
        branches, scores = network.extend([branches[step.row] for step in steps], [s.token for s in steps])
        paths = [step.path for step in steps]
    best = max((step.path for step in ended), key=lambda path: path.score, default=paths[0])
    text = best.text.strip(' "')
    text = _before_word(text, 1) if len(split(text)) > 1 == len(set(split(text))) else text
    if not text.isascii() or text[:1] in "([*":  # Brackets hold what was no speech.
        return Transcript()
    return Transcript(text, best.log_probability / max(1, best.tokens))


def _likeliest(scores: Samples) -> list[int]:
    near = np.flatnonzero(scores > scores.max() - 2 * FAR_BEHIND)
    return list(near[np.argsort(-scores[near])[:TOKENS_TRIED]].tolist())


def _best_of(steps: Iterable[_Step]) -> list[_Step]:
    """Paths that differ only in capitals or marks would crowd out those with other words."""
    found: dict[tuple[object, ...], _Step] = {}
    for step in sorted(steps, key=lambda step: -step.path.score):
        found.setdefault((*split(step.path.text), _ends_a_word(step.path.text)), step)
    best = list(found.values())[:WIDTH]
    return [step for step in best if step.path.score > best[0].path.score - FAR_BEHIND]


def _ends_a_word(text: str) -> bool:
    return not WORD.match(text[-1:])


def _repeats(words: list[str]) -> bool:
    """Whisper often goes round again after a short sentence, or says a single word over and over."""
    return len(words) > 3 and words[-2:] == words[:2]


def _before_word(text: str, number: int) -> str:
    return text[: list(WORD.finditer(text))[number].start()].rstrip(", ")
