"""Proposers say what a stretch may mean, and each meaning gets its evidence. Nothing is decided here.

The proposers are the ear's closed search, the transcript taken as a phrase, the classifier, and the sounds of
names. What several of them propose is one candidate.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from host.dialogue import commands, wording
from host.dialogue.conversation.signals import Options
from host.dialogue.understanding import sentence as sentences
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.evidence import Evidence
from host.dialogue.understanding.free_speech import Interpretation, interpret, is_ruled_out, kind_probability
from host.dialogue.understanding.grammar import Listening, Meaning
from host.dialogue.understanding.intents import kinds_of, phrases_of
from host.dialogue.understanding.kinds import Classifier
from host.dialogue.understanding.sound_alikes import SoundAlikes
from host.games.game import Deed, Intent
from speech.language.pronounce import sound_similarity
from speech.language.words import split
from speech.recognition.engines import Transcript
from speech.recognition.heard import Heard, Hypothesis
from speech.recognition.phrasebook import Parse, Phrasebook
from speech.segmenting.stretches import Stretch

SOUND_ALIKES, LONGEST_SOUND_ALIKE = 2, 7  # So many are proposed, for a transcript of at most so many words.

# The classifier was not fitted on corrections or on a new game's phrases, so they read like most requests.
UNFITTED = 0.98, 0.02, 0.02
UNMISTAKABLE_WORDS = 4  # Nobody says a whole phrase this long by chance, whatever the classifier makes of it.


class Candidate(NamedTuple):
    moves: tuple[
        Options, ...
    ]  # Several moves can be said in one breath, and the words of each may fit several.
    key: tuple[Hashable, ...]
    words: str
    evidence: Evidence
    ambiguous: bool  # The very same words are said with another meaning, so it is at most asked about.


class _Clause(NamedTuple):
    text: str
    coverage: float
    read: Interpretation


class _Proposal(Struct):
    moves: tuple[Options, ...]
    clause: _Clause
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


def is_named(heard: Heard[Meaning]) -> bool:
    if heard.transcript:
        return sentences.calls_the_host(heard.transcript.text, wording.phrases(None))
    return any(one.parse.addressed for one in heard.hypotheses[:1])


class Proposer:
    """It proposes for one stretch at one moment."""

    def __init__(self, heard: Heard[Meaning], context: Context, classifier: Classifier, now: float) -> None:
        self._heard, self._context, self._classifier, self._now = heard, context, classifier, now
        self._text = words_of(heard)
        self._length = len(sentences.plain_words(self._text).split())
        self._whole = self._clause(self._text, context)
        self._proposals: dict[tuple[Hashable, ...], _Proposal] = {}

    def candidates(self, *, named: bool, last_words: str = "", around: Sequence[str] = ()) -> list[Candidate]:
        """`last_words` made the last move, and `around` has the words of stretches that end with this."""
        heard, context = self._heard, self._context
        amends = self._whole.read.sentence.amends or any(one.parse.amends for one in heard.hypotheses[:1])
        self._before, self._last_words = context.correctable(self._now) if amends else None, last_words
        if heard.transcript and self._length:
            self._propose_from_transcript(context)
            if self._before:
                self._propose_from_transcript(self._before)
        for hypothesis in heard.hypotheses:
            if (
                proposal := self._add_phrase(hypothesis.parse, self._whole, context)
            ) and not proposal.hypothesis:
                proposal.hypothesis, proposal.parse = hypothesis, hypothesis.parse
        if heard.transcript and heard.stretch.end and self._length <= LONGEST_SOUND_ALIKE:
            for phrase, similarity in self._nearest_by_sound(context.listening):
                if proposal := self._add_phrase(phrase, self._whole, context):
                    proposal.name_similarity = max(similarity, proposal.name_similarity)
        for opinion in heard.second_opinions:
            self._add_phrase(opinion, self._whole, context)
        found = (self._candidate(key, proposal, named) for key, proposal in self._proposals.items())
        denied = {deed for text in (self._text, *around) for deed in self._denied_in(text)}
        candidates = [one for one in found if one and one.moves[0][0].intent.deed not in denied]
        corrects = any(one.moves[0][0].replaces_last for one in candidates)
        return [
            one for one in candidates if one.moves[0][0].replaces_last == (corrects and one.evidence.is_play)
        ]

    def _denied_in(self, text: str) -> Iterator[Deed]:
        """The end of "don't throw it away" is a move, word for word."""
        now, rest = self._context.listening, sentences.after_negation(text, wording.phrases(None))
        if rest and not parse(text, now) and (phrase := parse(rest, now)):
            yield from (deed for deed in phrase.meanings[0] if not isinstance(deed, commands.Command))

    def _clause(self, text: str, context: Context) -> _Clause:
        coverage = len(sentences.plain_words(text).split()) / max(1, self._length)
        return _Clause(text, coverage, interpret(text, context, self._classifier))

    def _propose_from_transcript(self, context: Context) -> None:
        whole = self._whole if context is self._context else self._clause(self._text, context)
        book = wording.phrases(None)
        parts = [] if parse(self._text, context.listening) else sentences.clauses(self._text)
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

    def _support(self, clause: _Clause, intents: Sequence[Intent]) -> float:
        return (
            kind_probability(intents, clause.read, self._context) * (1 - clause.read.talk) * clause.coverage
        )

    def _nearest_by_sound(self, now: Listening) -> Iterator[tuple[Parse[Meaning], float]]:
        seen: set[Meaning] = set()
        for phrase, similarity in _sound_alikes(now).nearest(sentences.plain_words(self._text)).items():
            if (
                (meaning := now.grammar.phrases[phrase]) not in seen
                and len(seen) < SOUND_ALIKES
                and similarity
            ):
                seen.add(meaning)
                yield Parse((meaning,), phrase, len(phrase.split())), similarity

    def _add_phrase(self, phrase: Parse[Meaning], clause: _Clause, context: Context) -> _Proposal | None:
        # "Two is Tom" and then "no, Maria" is still about two.
        meanings, before = phrase.meanings, self._before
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
        clause: _Clause,
        context: Context,
        *,
        is_mended: bool = False,
    ) -> _Proposal | None:
        if not all(meanings):  # The words were read under a grammar that has passed.
            return None
        # A move is said back by its first intent, which is its most exact.
        exact = (
            [context.listening.by_move.get(one.deed, [one])[0] for one in intents] for intents in meanings
        )
        moves = tuple(map(context.options, exact))
        if context is self._before:
            if not (correction := self._correction(moves[0], context, is_mended)):
                return None
            moves = (correction,)
        key = tuple(frozenset(context.moment.explicit(one.move) for one in options) for options in moves)
        return self._proposals.setdefault(key, _Proposal(moves, clause))

    def _correction(self, earlier: Options, before: Context, is_mended: bool) -> Options:
        """Words that meant a game's move at the last prompt, and mean no such move now, replace it."""
        now = self._context
        present = now.options(
            one for option in earlier for one in now.listening.by_move.get(option.intent.deed, ())
        )
        same = {now.moment.explicit(option.move) for option in present if option.legal and not is_mended}
        return tuple(
            replace(option, replaces_last=True)
            for option in earlier
            if option.legal and option.is_a_play and before.moment.explicit(option.move) not in same
        )

    def _candidate(self, key: tuple[Hashable, ...], proposal: _Proposal, named: bool) -> Candidate | None:
        heard, clause, phrase, found = self._heard, proposal.clause, proposal.parse, proposal.hypothesis
        first, sentence = proposal.moves[0][0], clause.read.sentence
        context = self._before if first.replaces_last and self._before else self._context
        # A phrase may have a "not" of its own, and a clause cannot undo whom the whole was said to.
        stands = sentence._replace(
            negated=sentence.negated and not proposal.written and bool(heard.transcript),
            to_a_player=self._whole.read.sentence.to_a_player,
        )
        own = phrases_of(first.intent, context.moment)
        is_small_talk = own.needs_name and not (named or sentences.has(sentence.text, own.cues))
        # A transcript that lacks the phrase may be what is wrong, so then it is only evidence.
        is_in_transcript = not phrase or set(split(phrase.words)) <= set(
            sentences.plain_words(self._text).split()
        )
        if (
            first.move == commands.Question()
            and named
            and phrase
            and sentence.text
            and not sentences.bare(phrase.words, wording.phrases(None))
        ):
            return None  # Her name is only the start of what was said.
        if is_small_talk or (
            (is_in_transcript or not found) and is_ruled_out(first.intent, stands, context.moment)
        ):
            return None
        deeds = (one.intent.deed for options in proposal.moves for one in options)
        intents = (one for deed in deeds for one in context.listening.by_move.get(deed, ()))
        values = {value for one in intents for value in one.values.values() if isinstance(value, str | int)}
        used = sum(not values.isdisjoint(mention.values) for mention in sentence.mentions)
        rivals = [one.log_probability for one in heard.hypotheses if one is not found]
        phrase_words = len(phrase.words.split()) if phrase else 0
        situation = context.talk.situation
        kind = kind_probability([one.intent for one in proposal.moves[0]], clause.read, context)
        reads = kind, clause.read.talk, self._whole.read.talk
        is_new = self._classifier.kinds.isdisjoint(kinds_of(first.intent, context.moment))
        corrects = first.replaces_last or (sentence.amends and first.is_a_play)
        is_verbatim = proposal.written and clause.coverage == 1 and phrase_words >= UNMISTAKABLE_WORDS
        if (phrase and is_new) or is_verbatim or (corrects and (proposal.written or kind > 0.5)):
            reads = UNFITTED
        evidence = Evidence(
            stretch=heard.stretch,
            transcribes=heard.transcribes,
            searched=found is not None,
            log_probability=found.log_probability if found else 0,
            shortfall=found.shortfall if found else 0,
            margin=found.log_probability - max(rivals, default=-99) if found else 0,
            phrase_words=phrase_words,
            filler_words=max(0, phrase.length - phrase_words) if phrase else 0,
            transcribed=heard.transcript is not None,
            transcript_log_probability=heard.transcript.log_probability if heard.transcript else 0,
            ends_a_sentence=bool(heard.transcript) and self._text.endswith((".", "?", "!")),
            written=proposal.written,
            understood=proposal.understood,
            sound_similarity=self._sound_similarity(proposal),
            name_similarity=proposal.name_similarity,
            coverage=clause.coverage,
            words=self._length if heard.transcript or not phrase else phrase.length,
            embedded=self._classifier.is_embedded(sentence.text),
            kind=reads[0],
            talk=reads[1],
            whole_talk=reads[2],
            mentions_used=used,
            mentions_unused=len(sentence.mentions) - used,
            negated=stands.negated,
            calls_a_name=self._whole.read.sentence.calls_a_name,
            asks=sentence.asks,
            only_quotes=sentence.only_quotes,
            named=named,
            answers_her=context.answers_her(first),
            is_play=first.is_a_play,
            is_reply=isinstance(first.move, commands.Reply | commands.Wait),
            is_question=isinstance(first.move, commands.Command),
            legal=first.legal,
            since_host_s=0 if situation.host_speaking else max(0, self._now - context.talk.spoke_at),
        )
        words = phrase.words if phrase else clause.text
        is_homophone = found is not None and abs(evidence.margin) < 1e-3
        ambiguous = sentence.only_quotes or is_homophone or bool(phrase and phrase.ambiguous)
        return Candidate(proposal.moves, key, words, evidence, ambiguous)

    def _sound_similarity(self, proposal: _Proposal) -> float:
        """Typed words have no sound, and looking a rare one up takes long."""
        if proposal.written or not (proposal.parse and self._heard.transcript and self._heard.stretch.end):
            return proposal.written
        said = sentences.bare(proposal.clause.text, wording.phrases(None))
        return sound_similarity(said, proposal.parse.words)
