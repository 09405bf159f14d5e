"""Whisper may write a word in several ways. Capitals, spaces and punctuation make no difference."""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np
from anyascii import anyascii
from tokenizers import Tokenizer
from tokenizers.models import BPE

from speech.audio.samples import Samples
from speech.language import pronounce
from speech.language.numbers import spelled

PUNCTUATION, END = "", "<|endoftext|>"
NEGLIGIBLE = -11.0  # No search takes a token this far behind the best, and leaving them out saves time.
_ALSO = (
    "one=won two=to,too four=for,fore eight=ate first=1st second=2nd third=3rd fourth=4th,forth fifth=5th "
    "b=be,bee c=see,sea d=dee g=gee okay=ok um=umm,uhm,om uh=uhh hmm=hm,mm,mmm favorite=favourite roll=role "
    "wrote=rote donut=doughnut wait=weight pause=paws red=read blue=blew whos=whose whose=whos"
)
_OTHER_WAYS = {word: ways.split(",") for word, ways in (pair.split("=") for pair in _ALSO.split())}
for _digits in range(21):
    _OTHER_WAYS.setdefault(spelled(_digits), []).append(str(_digits))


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
        self.encode = lru_cache(4)(self._encode)

    def by_chunk(self, scores: Samples) -> Samples:
        """Both the scores and the result are log probabilities."""
        likely = np.flatnonzero(scores[: self._words] > scores[: self._words].max() + NEGLIGIBLE)
        chunks, which = np.unique(self._chunk_of[likely], return_inverse=True)
        shares, found = np.bincount(which, np.exp(scores[likely])), np.full(len(self.chunks), -99, np.float32)
        found[chunks] = np.log(shares / shares.sum())
        return found

    def likeliest_token(self, chunk: str, scores: Samples) -> int:
        tokens = np.flatnonzero(self._chunk_of == self.chunks[chunk])
        return int(tokens[scores[tokens].argmax()])

    def _encode(self, text: str) -> list[int]:
        """A token's number is also the rank of its merge. Only the text's own tokens are given a tokenizer,
        since one for them all would take much memory.
        """
        text = anyascii(text)
        own = {token: number for token, number in self.ids.items() if token and token in text}
        halves = ((token[:at], token[at:]) for token in own for at in range(1, len(token)))
        tokenizer = Tokenizer(BPE(own, [(a, b) for a, b in halves if a in own and b in own]))
        return list(tokenizer.compile().encode(text).ids)
