"""A phrasebook spells a grammar in one recognizer's tokens, and reads that recognizer's output strictly.

An utterance is a row of pieces: lead-ins, a phrase, tails. Further phrases may repeat the first, replace it
after a correction ("Tom, no, Maria"), or be chained to it ("one is Tom and two is Maria").
A phrase with a gap is two pieces, with any links between them ("number two", "must be", "Tom").
"""

import functools
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, NamedTuple

from anyascii import anyascii
from msgspec import Struct

from speech.recognition.grammar import GAP, Grammar, M

MOST_TOKENS = 30  # Parsing takes time by the square of the length, and no row of moves is longer.
Tokens = tuple[str, ...]
# A speller gives no tokens for a word without a sound, and None for a word that it cannot hear.
# It is told which words are names. They keep their capitals, which tell how DeShawn is said.
Speller = Callable[[str, bool], Tokens | None]


class Parse(Struct, Generic[M], frozen=True):
    meanings: tuple[M, ...]
    words: str
    length: int = 1  # It has this many words, with the lead-ins and the tails.
    ambiguous: bool = False  # A phrase with another meaning is spelled the same, or two phrases are at odds.
    amends: bool = False  # A correction comes before any phrase, so it is about what was said before.
    addressed: bool = False


class _SoFar(NamedTuple):
    addressed: bool = False
    phrases: tuple[Tokens, ...] = ()
    begun: Tokens = ()  # A phrase has been read up to its gap.
    correcting: bool = False
    amends: bool = False
    guessed: bool = False  # A correction was assumed, though none was heard.
    complete: bool = False


def _as_written(word: str, _is_name: bool) -> Tokens:
    return (anyascii(word).lower(),)


class Phrasebook(Generic[M]):
    def __init__(self, grammar: Grammar[M], speller: Speller = _as_written, *, loose: bool = False) -> None:
        self.grammar = grammar
        parts = " ".join([*grammar.names, grammar.wake_word]).split()
        names = {form.lower(): form for part in parts for form in (part, f"{part}'s")}
        self._spell_word = functools.cache(lambda word: speller(names.get(word) or word, word in names))
        self.phrases: dict[Tokens, dict[M, str]] = {}  # Phrases that sound alike share their tokens.
        self._halves: dict[Tokens, None] = {}
        for words, meaning in (grammar.phrases | grammar.loose_phrases if loose else grammar.phrases).items():
            head, gap, rest = words.partition(f" {GAP} ")
            if gap and all(halves := (self._spell(head), self._spell(rest))):
                self._halves |= dict.fromkeys(halves)
                self.phrases.setdefault((*halves[0], GAP, *halves[1]), {})[meaning] = f"{head}, {rest}"
            elif not gap and (tokens := self._spell(words)):
                self.phrases.setdefault(tokens, {}).setdefault(meaning, words)
        self._links = self._spell_all(grammar.links if self._halves else ())
        self._wake_word = self._spell(grammar.wake_word)
        self.lead_ins = self._spell_all(
            [*grammar.lead_ins, grammar.wake_word, *grammar.loose_lead_ins * loose]
        )
        self.tails = self._spell_all([*grammar.tails, grammar.wake_word, *grammar.loose_tails * loose])
        self.corrections = self._spell_all(grammar.corrections)
        names_alone = self._spell_all(grammar.names)  # A bare name can follow a correction.
        self.pieces = dict.fromkeys(phrase for phrase in self.phrases if GAP not in phrase) | self._halves
        self.pieces |= self._links | self.lead_ins | self.tails | self.corrections | names_alone
        self._reached = functools.lru_cache(1024)(self._reach)

    def parse(self, tokens: Tokens) -> Parse[M] | None:
        """Every token must be accounted for. Where readings differ, the one with most in its phrases wins."""
        reached = self._reached(tokens) if len(tokens) <= MOST_TOKENS else {}
        whole = (so_far for so_far in reached if so_far.complete)
        best = min(
            whole,
            key=lambda so_far: (so_far.guessed, reached[so_far], len(so_far.phrases), not so_far.amends),
            default=None,
        )
        if best is None:
            return None
        meanings, words = zip(*(next(iter(self.phrases[p].items())) for p in best.phrases), strict=True)
        ambiguous = best.guessed or any(len(self.phrases[phrase]) > 1 for phrase in best.phrases)
        return Parse(meanings, ", ".join(words), len(tokens), ambiguous, best.amends, best.addressed)

    def allows(self, tokens: Tokens) -> bool:
        """Tokens are allowed if they are whole pieces, in an order that could become a move."""
        return bool(self._reached(tokens))

    def state(self, tokens: Tokens) -> Hashable:
        """Rows of whole pieces with the same state mean the same, whatever follows them."""
        return frozenset(self._reached(tokens))

    def _reach(self, tokens: Tokens) -> dict[_SoFar, int]:
        """Each way to read the tokens comes with how many of them it leaves outside phrases."""
        if not tokens:
            return {_SoFar(): 0}
        reached: dict[_SoFar, int] = {}
        for start in range(len(tokens)):
            if (piece := tokens[start:]) in self.pieces:
                for before, outside in self._reached(tokens[:start]).items():
                    for after, cost in self._readings(before, piece):
                        reached[after] = min(outside + cost, reached.get(after, len(tokens)))
        return reached

    def begins(self, tokens: Tokens) -> bool:
        return any(phrase[: len(tokens)] == tokens for phrase in self.phrases)

    def _readings(self, before: _SoFar, piece: Tokens) -> Iterator[tuple[_SoFar, int]]:
        before = before._replace(addressed=before.addressed or piece == self._wake_word)
        if before.begun:
            if piece in self._links:
                yield before, len(piece)
            if phrases := self._with_phrase(before, (*before.begun, GAP, *piece)):
                yield before._replace(phrases=phrases, begun=(), correcting=False, complete=True), 0
            return
        if piece in self._halves:
            yield before._replace(begun=piece, complete=False), 0
        if piece in self.lead_ins:
            yield before._replace(complete=False), len(piece)
        if piece in self.tails and before.complete:
            yield before, len(piece)
        if piece in self.corrections:
            after = before._replace(correcting=bool(before.phrases), complete=False)
            yield after._replace(amends=before.amends or not before.phrases), len(piece)
        if phrases := self._with_phrase(before, piece):
            yield before._replace(phrases=phrases, correcting=False, complete=True), 0
        elif (
            before.complete and piece in self.phrases and len(piece) > 1 and piece[0] == before.phrases[-1][0]
        ):
            # The "no" of "number five, no, number four" is easily swallowed.
            yield before._replace(phrases=(*before.phrases[:-1], piece), guessed=True), 0

    def _with_phrase(self, before: _SoFar, piece: Tokens) -> tuple[Tokens, ...]:
        if not before.phrases:
            return (piece,) if piece in self.phrases else ()
        *earlier, last = before.phrases
        if before.correcting:
            # "Two is Tom, no, Maria" is still about two: keep the most that leaves a phrase.
            mended = (last[:kept] + piece for kept in reversed(range(len(last))))
            new = next((phrase for phrase in mended if phrase in self.phrases), None)
            return (*earlier, new) if new else ()
        if piece not in self.phrases:
            return ()
        meanings = self.phrases[last].keys() | self.phrases[piece].keys()
        if len(meanings) == 1:
            return before.phrases
        return (*before.phrases, piece) if meanings <= self.grammar.chained else ()

    def _spell(self, words: str) -> Tokens:
        tokens: list[str] = []
        for word in words.lower().split():
            if (spelled := self._spell_word(word)) is None:
                return ()
            tokens += spelled
        return tuple(tokens)

    def _spell_all(self, texts: Iterable[str]) -> dict[Tokens, None]:
        return dict.fromkeys(filter(None, map(self._spell, texts)))
