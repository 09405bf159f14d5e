"""Proposers say what a stretch may mean. Nothing is weighed or decided here.

They are the ear's closed search, the transcript taken as a phrase, the classifier, and the sounds of names.
What several of them propose is one proposal.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from host.dialogue import wording
from host.dialogue.conversation.signals import Options
from host.dialogue.understanding import sentence as sentences
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.free_speech import Interpretation, interpret, kind_probability
from host.dialogue.understanding.grammar import Listening, Meaning
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.sound_alikes import SoundAlikes
from host.games.game import Intent
from speech.language.pronounce import sound_similarity
from speech.recognition.engines import Transcript
from speech.recognition.heard import Heard, Hypothesis
from speech.recognition.phrasebook import Parse, Phrasebook
from speech.segmenting.stretches import Stretch

SOUND_ALIKES, LONGEST_SOUND_ALIKE = 2, 7  # So many are proposed, for a transcript of at most so many words.
OWN_CHOICE = 1.0  # With less shortfall, Whisper would have written the phrase though not held to it.
SHORTEST_SENTENCE = 3  # Fewer words than this can sound like anything, or like nothing that was said.


class Clause(NamedTuple):
    text: str
    coverage: float
    read: Interpretation


class Proposal(Struct):
    moves: tuple[Options, ...]
    clause: Clause
    parse: Parse[Meaning] | None = None
    hypothesis: Hypothesis[Meaning] | None = None
    written: bool = False
    understood: bool = False
    name_similarity: float = 0.0


@lru_cache(4)
def _book(now: Listening) -> Phrasebook[Meaning]:
    return Phrasebook(now.grammar, loose=True)


@lru_cache(4)
def _sound_alikes(now: Listening) -> SoundAlikes:
    return SoundAlikes(now.grammar)


def parse(text: str, now: Listening) -> Parse[Meaning] | None:
    return _book(now).parse(tuple(sentences.plain_words(text).split()))


def typed(text: str) -> Heard[Meaning]:
    """Returns what a perfect ear would report of these words, knowing nothing of the room."""
    return Heard(Stretch(), transcript=Transcript(text))


def words_of(heard: Heard[Meaning]) -> str:
    """Until there is a transcript, the best phrase stands in for it."""
    if heard.transcript:
        return heard.transcript.text
    return heard.hypotheses[0].parse.words if heard.hypotheses else ""


def respelled(heard: Heard[Meaning], context: Context) -> Heard[Meaning]:
    """The classifier makes nothing of "boost turn is it", so the search's spelling of it is taken."""
    if not (heard.transcript and heard.hypotheses):
        return heard
    text, best, now = heard.transcript.text, heard.hypotheses[0], context.listening
    book, phrase = wording.phrases(context.moment.game_name), best.parse
    if best.shortfall >= OWN_CHOICE or phrase.length < SHORTEST_SENTENCE or parse(text, now):
        return heard
    if sound_similarity(sentences.bare(text, book), phrase.words) < sentences.NEAR_SOUND:
        return heard
    # The search is prompted with the names and numbers, so it is never taken at its word for one of those.
    said, found = (sentences.read(one, book, now.mentions, (), lambda *_: 0) for one in (text, phrase.words))
    if said.negated or said.mentions != found.mentions:
        return heard
    name = f"{book.wake_word}, " * sentences.calls_the_host(text, book)
    return replace(heard, transcript=replace(heard.transcript, text=f"{name}{phrase.words}."))


def is_named(heard: Heard[Meaning]) -> bool:
    if heard.transcript:
        return sentences.calls_the_host(heard.transcript.text, wording.phrases(None))
    return any(one.parse.addressed for one in heard.hypotheses[:1])


class Proposer:
    """It proposes for one stretch at one moment."""

    def __init__(self, heard: Heard[Meaning], context: Context, classifier: Classifier, now: float) -> None:
        self.heard = respelled(heard, context)
        self.context, self.classifier, self.now = context, classifier, now
        self.text = words_of(self.heard)
        self.length = len(sentences.plain_words(self.text).split())
        self.whole = self._clause(self.text, context)
        self._proposals: dict[tuple[Hashable, ...], Proposal] = {}

    def proposals(self, last_words: str) -> dict[tuple[Hashable, ...], Proposal]:
        """`last_words` made the last move, which these may correct."""
        heard, context = self.heard, self.context
        amends = self.whole.read.sentence.amends or any(one.parse.amends for one in heard.hypotheses[:1])
        self.before, self._last_words = context.correctable(self.now) if amends else None, last_words
        if heard.transcript and self.length:
            self._propose_from_transcript(context)
            if self.before:
                self._propose_from_transcript(self.before)
        for hypothesis in heard.hypotheses:
            if (
                proposal := self._add_phrase(hypothesis.parse, self.whole, context)
            ) and not proposal.hypothesis:
                proposal.hypothesis, proposal.parse = hypothesis, hypothesis.parse
        if heard.transcript and heard.stretch.end and self.length <= LONGEST_SOUND_ALIKE:
            for phrase, similarity in self._nearest_by_sound(context.listening):
                if proposal := self._add_phrase(phrase, self.whole, context):
                    proposal.name_similarity = max(similarity, proposal.name_similarity)
        for opinion in heard.second_opinions:
            self._add_phrase(opinion, self.whole, context)
        return self._proposals

    def _clause(self, text: str, context: Context) -> Clause:
        coverage = len(sentences.plain_words(text).split()) / max(1, self.length)
        return Clause(text, coverage, interpret(text, context, self.classifier))

    def _propose_from_transcript(self, context: Context) -> None:
        whole = self.whole if context is self.context else self._clause(self.text, context)
        book = wording.phrases(None)
        parts = [] if parse(self.text, context.listening) else sentences.clauses(self.text)
        for clause in (whole, *(self._clause(part, context) for part in parts if sentences.bare(part, book))):
            if (phrase := parse(clause.text, context.listening)) and (
                proposal := self._add_phrase(phrase, clause, context)
            ):
                proposal.clause, proposal.parse, proposal.written = clause, phrase, True
            for _, intents in clause.read.meant.values():
                if proposal := self._add([intents], clause, context):
                    if not proposal.written and self._support(clause, intents) > self._support(
                        proposal.clause, intents
                    ):
                        proposal.clause = clause
                    proposal.understood = True

    def _support(self, clause: Clause, intents: Sequence[Intent]) -> float:
        return kind_probability(intents, clause.read, self.context) * (1 - clause.read.talk) * clause.coverage

    def _nearest_by_sound(self, now: Listening) -> Iterator[tuple[Parse[Meaning], float]]:
        seen: set[Meaning] = set()
        for phrase, similarity in _sound_alikes(now).nearest(sentences.plain_words(self.text)).items():
            if (
                (meaning := now.grammar.phrases[phrase]) not in seen
                and len(seen) < SOUND_ALIKES
                and similarity
            ):
                seen.add(meaning)
                yield Parse((meaning,), phrase, len(phrase.split())), similarity

    def _add_phrase(self, phrase: Parse[Meaning], clause: Clause, context: Context) -> Proposal | None:
        # "Two is Tom" and then "no, Maria" is still about two.
        meanings, before = phrase.meanings, self.before
        if before and (mended := parse(f"{self._last_words} no {phrase.words}", before.listening)):
            intents = before.listening.intents[mended.meanings[-1]]
            if proposal := self._add([intents], clause, before, is_mended=mended.words != phrase.words):
                return proposal
        proposal = self._add([context.listening.intents.get(one, ()) for one in meanings], clause, context)
        if proposal:
            proposal.parse = proposal.parse or phrase
        return proposal

    def _add(
        self,
        meanings: Sequence[Sequence[Intent]],
        clause: Clause,
        context: Context,
        *,
        is_mended: bool = False,
    ) -> Proposal | None:
        if not all(meanings):  # The words were read under a grammar that has passed.
            return None
        # A move is said back by its first intent, which is its most exact.
        exact = (
            [context.listening.by_move.get(one.deed, [one])[0] for one in intents] for intents in meanings
        )
        moves = tuple(map(context.options, exact))
        if context is self.before:
            if not (correction := self._correction(moves[0], context, is_mended)):
                return None
            moves = (correction,)
        key = tuple(frozenset(context.moment.explicit(one.move) for one in options) for options in moves)
        return self._proposals.setdefault(key, Proposal(moves, clause))

    def _correction(self, earlier: Options, before: Context, is_mended: bool) -> Options:
        """Words that meant a game's move at the last prompt, and mean no such move now, replace it."""
        now = self.context
        present = now.options(
            one for option in earlier for one in now.listening.by_move.get(option.intent.deed, ())
        )
        same = {now.moment.explicit(option.move) for option in present if option.legal and not is_mended}
        return tuple(
            replace(option, replaces_last=True)
            for option in earlier
            if option.legal and option.is_a_play and before.moment.explicit(option.move) not in same
        )
