"""A grammar spelled in one recognizer's own tokens, and the strict reading of what that recognizer says."""

import functools
from collections.abc import Callable, Iterable

from msgspec import Struct

from speech.grammar import Grammar

Tokens = tuple[str, ...]
# (word, is it part of a name) -> its tokens: none if it has no sound, None if it cannot be heard.
# A name keeps its capitals, which tell how DeShawn is said.
Speller = Callable[[str, bool], Tokens | None]


class Match(Struct, frozen=True):
    meanings: tuple[str, ...]
    words: str
    ambiguous: bool  # a phrase with another meaning is spelled the same


class Phrasebook:
    def __init__(self, grammar: Grammar, speller: Speller) -> None:
        self.grammar = grammar
        parts = " ".join([*grammar.names, grammar.wake_word]).split()
        names = {form.lower(): form for part in parts for form in (part, f"{part}'s")}
        self._spell_word = functools.cache(lambda word: speller(names.get(word) or word, word in names))
        self.phrases: dict[Tokens, dict[str, str]] = {}  # tokens -> meaning -> words
        for words, meaning in grammar.phrases.items():
            if tokens := self._spell(words):
                self.phrases.setdefault(tokens, {}).setdefault(meaning, words)
        self._wake_word = self._spell(grammar.wake_word)
        self.lead_ins = self._spell_all([*grammar.lead_ins, grammar.wake_word])
        self.tails = self._spell_all(grammar.tails)

    def parse(self, tokens: Tokens) -> Match | None:
        """Every token must be accounted for. Where readings differ, the longest phrase wins."""
        starts = {(0, not self.grammar.needs_wake_word)}  # (position, is the host being addressed)
        for at in range(len(tokens)):
            for awake in (False, True):
                if (at, awake) in starts:
                    found = (lead for lead in self.lead_ins if tokens[at : at + len(lead)] == lead)
                    starts |= {(at + len(lead), awake or lead == self._wake_word) for lead in found}
        ends = [len(tokens), *(len(tokens) - len(t) for t in self.tails if tokens[-len(t) :] == t)]
        spans = [tokens[start:end] for start, awake in sorted(starts) if awake for end in ends]
        phrase = max((span for span in spans if span in self.phrases), key=len, default=None)
        if phrase is None:
            return None
        (meaning, words), *others = self.phrases[phrase].items()
        return Match((meaning,), words, ambiguous=bool(others))

    def _spell(self, words: str) -> Tokens:
        tokens: list[str] = []
        for word in words.lower().split():
            if (spelled := self._spell_word(word)) is None:
                return ()
            tokens += spelled
        return tuple(tokens)

    def _spell_all(self, texts: Iterable[str]) -> list[Tokens]:
        return list(dict.fromkeys(filter(None, map(self._spell, texts))))
