"""Whisper writes down whatever was said. A narrow beam leans toward the usual pairs of words."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from speech.audio.samples import Samples
from speech.recognition.engines import Transcript
from speech.recognition.engines.whisper.network import Network
from speech.recognition.engines.whisper.search import STEPS_PER_S
from speech.recognition.utterances import speech_seconds

WIDTH = 3
# A pair of words that is not usual costs this many nats. With more, table talk is bent into requests.
UNUSUAL_PAIR = 1.2
FAR_BEHIND = 3.0  # A path this far behind the best is not worth the processor's time.
CLEAR_ODDS = -0.8  # A transcript whose tokens are less likely than this, on average, is not acted on at once.


class _Path(NamedTuple):
    text: str = ""
    odds: float = 0.0
    tokens: int = 0
    cost: float = 0.0

    @property
    def score(self) -> float:
        return self.odds - self.cost


def dictate(
    network: Network, sound: Samples, prompt: list[int], end: int, usual: Collection[str]
) -> Transcript:
    branch, first = network.start(sound, prompt)
    paths, branches, scores, ended = [_Path()], [branch], first[None], list[_Path]()
    for _ in range(4 + int(STEPS_PER_S * speech_seconds(sound))):
        steps: list[tuple[_Path, int, int]] = []
        for row, path in enumerate(paths):
            for token in np.argpartition(-scores[row, : end + 1], WIDTH + 1)[: WIDTH + 1].tolist():
                text = path.text + ("" if token == end else network.vocabulary[token])
                words = re.findall(r"[\w']+", text.lower())
                cost = _cost(["<", *words, ">"] if token == end else ["<", *words], usual)
                longer = _Path(text, path.odds + float(scores[row, token]), path.tokens + 1, cost)
                if token == end:
                    ended.append(longer)
                elif _repeats(words):
                    ended.append(longer._replace(text=_without_repeat(text)))
                else:
                    steps.append((longer, row, token))
        best_ended = max((path.score for path in ended), default=-np.inf)
        steps.sort(key=lambda step: -step[0].score)
        steps = [s for s in steps[:WIDTH] if s[0].score > max(best_ended, steps[0][0].score - FAR_BEHIND)]
        if not steps:
            break
        branches, scores = network.extend(
            [branches[row] for _, row, _ in steps], [token for *_, token in steps]
        )
        paths = [path for path, _, _ in steps]
    best = max(
        (path for path in ended if path.text.strip()), key=lambda path: path.score, default=_Path(tokens=1)
    )
    text = best.text.strip(' "')
    if not text.isascii() or text[:1] in "([*":  # Brackets hold what was no speech.
        return Transcript()
    return Transcript(text, best.odds / best.tokens > CLEAR_ODDS)


def _cost(words: list[str], usual: Collection[str]) -> float:
    unusual = [pair for pair in pairwise(words) if not any(way in usual for way in (*pair, " ".join(pair)))]
    return UNUSUAL_PAIR * len(unusual)


def _repeats(words: list[str]) -> bool:
    """Whisper often goes round again after a short sentence."""
    return len(words) > 3 and words[-2:] == words[:2]


def _without_repeat(text: str) -> str:
    return re.sub(r"[\w']+\W+[\w']+\W*$", "", text)
