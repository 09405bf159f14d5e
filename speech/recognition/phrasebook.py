"""A phrasebook spells a grammar in one recognizer's tokens, and reads that recognizer's output strictly.

An utterance is a row of pieces: lead-ins, a phrase, tails. Further phrases may repeat the first, replace it
after a correction ("Tom, no, Maria"), or be chained to it ("one is Tom and two is Maria").
A phrase with a gap is two pieces, with any links between them ("number two", "must be", "Tom").
"""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from speech.recognition.grammar import GAP, Grammar, Heard, M, Verdict

Tokens = tuple[str, ...]
# A speller gives no tokens for a word without a sound, and None for a word that it cannot hear.
# It is told which words are names. They keep their capitals, which tell how DeShawn is said.
Speller = Callable[[str, bool], Tokens | None]


class Parse(Struct, frozen=True):
    meanings: tuple[int, ...]
    words: str
    ambiguous: bool  # A phrase with another meaning is spelled the same, or two phrases are at odds.
    corrects: bool  # The words hold a correction, so they may be about what was said before.
    amends: bool  # The correction comes before any phrase, so it can only be about that.


class _SoFar(NamedTuple):
    addressed: bool
    phrases: tuple[Tokens, ...] = ()
    begun: Tokens = ()  # A phrase has been read up to its gap.
    correcting: bool = False
    corrects: bool = False
    amends: bool = False
    guessed: bool = False  # A correction was assumed, though none was heard.
    complete: bool = False


class Phrasebook:
    def __init__(self, grammar: Grammar[int], speller: Speller, *, loose: bool = False) -> None:
        self.grammar = grammar
        parts = " ".join([*grammar.names, grammar.wake_word]).split()
        names = {form.lower(): form for part in parts for form in (part, f"{part}'s")}
        self._spell_word = functools.cache(lambda word: speller(names.get(word) or word, word in names))
        self.phrases: dict[Tokens, dict[int, str]] = {}  # Phrases that sound alike share their tokens.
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

    def parse(self, tokens: Tokens) -> Parse | None:
        """Every token must be accounted for. Where readings differ, the one with most in its phrases wins."""
        reached = self._reached(tokens)
        whole = (so_far for so_far in reached if so_far.complete and so_far.addressed)
        best = min(
            whole,
            key=lambda so_far: (so_far.guessed, reached[so_far], len(so_far.phrases), not so_far.amends),
            default=None,
        )
        if best is None:
            return None
        meanings, words = zip(*(next(iter(self.phrases[p].items())) for p in best.phrases), strict=True)
        ambiguous = best.guessed or any(len(self.phrases[phrase]) > 1 for phrase in best.phrases)
        return Parse(meanings, ", ".join(words), ambiguous, best.corrects, best.amends)

    def allows(self, tokens: Tokens) -> bool:
        """Tokens are allowed if they are whole pieces, in an order that could become a move."""
        return bool(self._reached(tokens))

    def _reach(self, tokens: Tokens) -> dict[_SoFar, int]:
        """Each way to read the tokens comes with how many of them it leaves outside phrases."""
        if not tokens:
            return {_SoFar(addressed=not self.grammar.needs_wake_word): 0}
        reached: dict[_SoFar, int] = {}
        for start in range(len(tokens)):
            if (piece := tokens[start:]) in self.pieces:
                for before, outside in self._reached(tokens[:start]).items():
                    for after, cost in self._readings(before, piece):
                        reached[after] = min(outside + cost, reached.get(after, len(tokens)))
        return reached

    def begins(self, tokens: Tokens) -> bool:
        return bool(tokens) and any(piece[: len(tokens)] == tokens for piece in self.pieces)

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
            after = before._replace(correcting=bool(before.phrases), corrects=True, complete=False)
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


def heard_as_written(text: str, grammar: Grammar[M]) -> Heard[M]:
    """Returns what a perfect ear would make of these words."""
    meanings = list({**grammar.phrases, **grammar.loose_phrases}.values())
    numbers = {meaning: number for number, meaning in enumerate(meanings)}
    book = Phrasebook(grammar.with_meanings(numbers.__getitem__), lambda word, _: (word.lower(),), loose=True)
    if parse := book.parse(tuple(re.findall(r"[\w']+", text.lower().replace("\u2019", "'")))):
        found = tuple(meanings[number] for number in parse.meanings)
        verdict: Verdict = "confirm" if parse.ambiguous else "act"
        return Heard(verdict=verdict, meanings=found, words=parse.words, amends=parse.amends)
    return Heard(verdict="ignore", transcript=text if grammar.expected else "", clear=True)
