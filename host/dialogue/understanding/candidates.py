"""Each proposal that the words allow becomes a candidate, with its evidence. Nothing is decided here."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from host.dialogue import commands, wording
from host.dialogue.conversation.signals import Options
from host.dialogue.understanding import sentence as sentences
from host.dialogue.understanding.evidence import Evidence
from host.dialogue.understanding.free_speech import is_ruled_out, kind_probability, unwanted
from host.dialogue.understanding.intents import kinds_of, phrases_of
from host.dialogue.understanding.proposals import SHORTEST_SENTENCE, Proposal, Proposer, parse
from host.games.game import Deed
from speech.language.pronounce import sound_similarity
from speech.language.words import split

# The classifier was not fitted on corrections or on a new game's phrases, so they read like most requests.
UNFITTED = 0.98, 0.02, 0.02
# Nobody says a whole phrase this long, or one with her name, by chance, whatever the classifier makes of it.
UNMISTAKABLE_WORDS = 4
UNRELATED = 1 / 3  # Any two sentences share up to this much of their sound.


class Candidate(NamedTuple):
    moves: tuple[
        Options, ...
    ]  # Several moves can be said in one breath, and the words of each may fit several.
    key: tuple[Hashable, ...]
    words: str
    evidence: Evidence
    ambiguous: bool  # The very same words are said with another meaning, so it is at most asked about.


def candidates_of(
    proposer: Proposer, *, named: bool, last_words: str = "", around: Sequence[str] = ()
) -> list[Candidate]:
    """`last_words` made the last move, and `around` has the words of stretches that end with this."""
    found = (
        _candidate(proposer, key, proposal, named) for key, proposal in proposer.proposals(last_words).items()
    )
    denied = {deed for text in (proposer.text, *around) for deed in _denied_in(proposer, text)}
    candidates = [one for one in found if one and one.moves[0][0].intent.deed not in denied]
    corrects = any(one.moves[0][0].replaces_last for one in candidates)
    return [one for one in candidates if one.moves[0][0].replaces_last == (corrects and one.evidence.is_play)]


def _denied_in(proposer: Proposer, text: str) -> Iterator[Deed]:
    """The end of "don't throw it away" is a move, word for word."""
    yield from (intent.deed for intent in unwanted(text, proposer.context))
    now, rest = proposer.context.listening, sentences.after_negation(text, wording.phrases(None))
    if rest and not parse(text, now) and (phrase := parse(rest, now)):
        yield from (deed for deed in phrase.meanings[0] if not isinstance(deed, commands.Command))


def _candidate(
    proposer: Proposer, key: tuple[Hashable, ...], proposal: Proposal, named: bool
) -> Candidate | None:
    heard, clause, phrase, found = proposer.heard, proposal.clause, proposal.parse, proposal.hypothesis
    first, sentence = proposal.moves[0][0], clause.read.sentence
    context = proposer.before if first.replaces_last and proposer.before else proposer.context
    # A phrase may have a "not" of its own, and a clause cannot undo whom the whole was said to.
    stands = sentence._replace(
        negated=sentence.negated and not proposal.written and bool(heard.transcript),
        to_a_player=proposer.whole.read.sentence.to_a_player,
    )
    own = phrases_of(first.intent, context.moment)
    is_small_talk = own.needs_name and not (named or sentences.has(sentence.text, own.cues))
    # A transcript that lacks the phrase may be what is wrong, so then it is only evidence.
    is_in_transcript = not phrase or set(split(phrase.words)) <= set(
        sentences.plain_words(proposer.text).split()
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
    similarity = _sound_similarity(proposer, proposal)
    is_sentence = heard.transcript and proposer.length >= SHORTEST_SENTENCE
    if is_sentence and not proposal.understood and similarity < UNRELATED:
        return None  # The search must end on some phrase, whatever was said.
    deeds = (one.intent.deed for options in proposal.moves for one in options)
    intents = (one for deed in deeds for one in context.listening.by_move.get(deed, ()))
    values = {value for one in intents for value in one.values.values() if isinstance(value, str | int)}
    used = sum(not values.isdisjoint(mention.values) for mention in sentence.mentions)
    rivals = [one.log_probability for one in heard.hypotheses if one is not found]
    phrase_words = len(phrase.words.split()) if phrase else 0
    situation = context.talk.situation
    kind = kind_probability([one.intent for one in proposal.moves[0]], clause.read, context)
    reads = kind, clause.read.talk, proposer.whole.read.talk
    is_new = proposer.classifier.kinds.isdisjoint(kinds_of(first.intent, context.moment))
    corrects = first.replaces_last or (sentence.amends and first.is_a_play)
    is_verbatim = proposal.written and clause.coverage == 1
    is_verbatim &= phrase_words >= UNMISTAKABLE_WORDS or bool(phrase and phrase.addressed)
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
        ends_a_sentence=bool(heard.transcript) and proposer.text.endswith((".", "?", "!")),
        written=proposal.written,
        understood=proposal.understood,
        sound_similarity=similarity,
        name_similarity=proposal.name_similarity,
        coverage=clause.coverage,
        words=proposer.length if heard.transcript or not phrase else phrase.length,
        embedded=proposer.classifier.is_embedded(sentence.text),
        kind=reads[0],
        talk=reads[1],
        whole_talk=reads[2],
        mentions_used=used,
        mentions_unused=len(sentence.mentions) - used,
        negated=stands.negated,
        calls_a_name=proposer.whole.read.sentence.calls_a_name,
        asks=sentence.asks,
        only_quotes=sentence.only_quotes,
        named=named,
        answers_her=context.answers_her(first),
        is_play=first.is_a_play,
        is_reply=isinstance(first.move, commands.Reply | commands.Wait),
        is_question=isinstance(first.move, commands.Command),
        legal=first.legal,
        since_host_s=0 if situation.host_speaking else max(0, proposer.now - context.talk.spoke_at),
    )
    words = phrase.words if phrase else clause.text
    is_homophone = found is not None and abs(evidence.margin) < 1e-3
    ambiguous = sentence.only_quotes or is_homophone or bool(phrase and phrase.ambiguous)
    return Candidate(proposal.moves, key, words, evidence, ambiguous)


def _sound_similarity(proposer: Proposer, proposal: Proposal) -> float:
    """Typed words have no sound, and looking a rare one up takes long."""
    if proposal.written or not (proposal.parse and proposer.heard.transcript and proposer.heard.stretch.end):
        return proposal.written
    said = sentences.bare(proposal.clause.text, wording.phrases(None))
    return sound_similarity(said, proposal.parse.words)
