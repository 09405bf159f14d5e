"""Whisper may write a word in several ways. Capitals, spaces and punctuation make no difference."""

import re
from collections import defaultdict
from itertools import pairwise

import numpy as np
from anyascii import anyascii

from speech.audio.samples import Samples
from speech.recognition import pronounce

PUNCTUATION, END = "", "<|endoftext|>"
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_ALSO = (
    "one=won two=to,too four=for,fore eight=ate first=1st second=2nd third=3rd fourth=4th,forth fifth=5th "
    "b=be,bee c=see,sea d=dee g=gee okay=ok um=umm,uhm,om uh=uhh hmm=hm,mm,mmm favorite=favourite roll=role "
    "wrote=rote donut=doughnut wait=weight pause=paws red=read blue=blew whos=whose whose=whos"
)
_OTHER_WAYS = {word: ways.split(",") for word, ways in (pair.split("=") for pair in _ALSO.split())}
for _digits, _word in enumerate(_NUMBERS.split()):
    _OTHER_WAYS.setdefault(_word, []).append(str(_digits))


def letters(text: str) -> str:
    """Brackets and stars stay: Whisper puts them around what was no speech, such as laughter."""
    return re.sub(r"""[ .,!?;:'"-]""", "", text.lower())


def spellings(word: str, is_name: bool) -> tuple[str, ...]:
    plain = letters(anyascii(word))
    if word.endswith("'s") and plain not in _OTHER_WAYS:
        return tuple(f"{way}s" for way in spellings(word[:-2], is_name))
    others = [*_OTHER_WAYS.get(plain, ()), *(pronounce.homophones(word) if is_name else ())]
    return tuple(dict.fromkeys(filter(None, [plain, *map(letters, others)])))


class Vocabulary:
    """Tokens with the same letters make one *chunk*, whose probability is the sum of theirs."""

    def __init__(self, tokens: list[str]) -> None:
        self.ids = {token: number for number, token in enumerate(tokens)}
        numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
        self._chunk_of = np.array([numbers[letters(token)] for token in tokens])
        self.chunks = dict(numbers)
        # The model has tokens for times too, which it is told not to write.
        self._words = self.ids[END] + 1

    def by_chunk(self, scores: Samples) -> Samples:
        """Both the scores and the result are log probabilities."""
        odds = np.bincount(self._chunk_of[: self._words], np.exp(scores[: self._words]))
        return np.asarray(np.log((odds / odds.sum()).astype(np.float32) + 1e-20))

    def likeliest_token(self, chunk: str, scores: Samples) -> int:
        tokens = np.flatnonzero(self._chunk_of == self.chunks[chunk])
        return int(tokens[scores[tokens].argmax()])

    def encode(self, text: str) -> list[int]:
        """This is byte-pair encoding for plain ASCII. A token's number is also the rank of its merge."""
        tokens = []
        for word in re.findall(r" ?[A-Za-z]+| ?\d+| ?[^\sA-Za-z\d]+", anyascii(text)):
            parts = [letter for letter in word if letter in self.ids]
            while pairs := [
                (self.ids[a + b], n) for n, (a, b) in enumerate(pairwise(parts)) if a + b in self.ids
            ]:
                at = min(pairs)[1]
                parts[at : at + 2] = [parts[at] + parts[at + 1]]
            tokens += [self.ids[part] for part in parts]
        return tokens
