"""The two readings of a sound, the fixed phrases and the transcript, become inputs for the conversation."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz

from host.dialogue import commands
from host.dialogue.conversation import signals
from host.dialogue.conversation.signals import Input, Options
from host.dialogue.conversation.states import AwaitingName, AwaitingQuestion, Conversation
from host.dialogue.understanding.free_speech import (
    ExampleMatcher,
    Interpretation,
    interpret,
    is_harmless,
    is_mild,
)
from host.dialogue.understanding.grammar import Listening, Meaning, listening
from host.dialogue.understanding.intents import answering, intents_at, option_for
from host.dialogue.understanding.taught_names import name_said
from host.games.game import Intent, words
from host.party.change import Resources
from host.party.state import Moment
from host.photos.deck import Deck
from speech.errors import SpeechError
from speech.recognition.grammar import Heard
from speech.recognition.phrasebook import heard_as_written

# After this long, "no, Lily" is a fresh thought about the present question.
CORRECTION_S = 25.0
# In fewer words than this, names aside, a transcript is too easily wrong to make a move by itself.
FEWEST_WORDS = 2
# A transcript this much like a phrase, out of 100, is the same words with a slip in them.
SAME_WORDS = 80
# The ear bends talk that it cannot follow toward the examples, so an unclear transcript must fit this well.
UNCLEAR_SCORE = 0.9


class Interpreter:
    def __init__(self, deck: Deck, resources: Resources) -> None:
        self._deck, self._resources = deck, resources
        self._built: tuple[object, Listening] | None = None
        self._when: object = None
        self._matcher: ExampleMatcher | None = None

    def use(self, matcher: ExampleMatcher) -> None:
        self._matcher, self._built, self._when = matcher, None, None

    @property
    def understands_freely(self) -> bool:
        return self._matcher is not None

    def listening(self, talk: Conversation) -> Listening:
        moment = talk.situation.moment
        needs_name = moment.party.setting("hearing") == "name" and talk.is_idle
        if (situation := (moment, talk.pending, needs_name)) != self._when:
            self._when, intents = situation, intents_at(moment, talk.pending)
            wanted = (intents, moment.party.seats, needs_name)
            if self._built is None or self._built[0] != wanted:
                freely = self._matcher is not None
                self._built = (
                    wanted,
                    listening(moment, self._deck, intents, needs_name=needs_name, freely=freely),
                )
        assert self._built
        return self._built[1]

    def invitation(self, talk: Conversation) -> signals.Invited:
        """Returns what "yes" and "no" mean now that the host has put the moment's question."""
        answers = answering(self.listening(talk).offered, talk.situation.moment)
        yes, no = (self._options([intent] if intent else [], talk) for intent in answers)
        return signals.Invited(yes, no)

    def inputs(self, heard: Heard[Meaning], current: Callable[[], Conversation]) -> Iterator[Input]:
        """Each input is worked out only when the one before it has had its effects."""
        talk = current()
        if isinstance(talk.state, AwaitingName):
            party, now = talk.situation.moment.party, self.listening(talk)
            yield name_said(heard.transcript or heard.words, party, talk.state.person, now)
            return
        yield from [signals.Retracted(replaced=bool(heard.meanings))] * heard.retracts
        if heard.verdict == "act":
            for at, meaning in enumerate(heard.meanings):
                options = self._fixed(meaning, current(), amends=heard.amends and not at)
                yield from [signals.TakeBack()] * any(option.replaces_last for option in options)
                yield signals.Understood(options)
        elif signal := self._weigh(heard, current()):
            yield from [signals.TakeBack()] * any(o.replaces_last for o in getattr(signal, "options", ()))
            yield signal

    def _options(self, intents: Sequence[Intent], talk: Conversation) -> Options:
        return tuple(option_for(intent, talk.situation.moment, self._resources) for intent in intents)

    def _fixed(self, meaning: Meaning, talk: Conversation, *, amends: bool) -> Options:
        """Words that were meant for a prompt that has passed mean nothing now."""
        intents = self.listening(talk).intents.get(meaning, ())
        if amends and (before := _before_last_move(talk)):
            earlier = {one.move: one for one in reversed(intents_at(before, None)) if one.move in meaning}
            if corrections := self._corrections(list(earlier.values()), intents, before, talk):
                return corrections
        return self._options(intents, talk)

    def _corrections(
        self, earlier: Sequence[Intent], present: Sequence[Intent], before: Moment, talk: Conversation
    ) -> Options:
        """Words that meant a game's move at the last prompt, and mean no such move now, replace it."""
        same = {
            talk.situation.moment.explicit(option.move)
            for option in self._options(present, talk)
            if option.legal
        }
        options = (option_for(intent, before, self._resources) for intent in earlier)
        return tuple(
            replace(option, replaces_last=True)
            for option in options
            if option.legal and option.is_a_play and before.explicit(option.move) not in same
        )

    def _weigh(self, heard: Heard[Meaning], talk: Conversation) -> Input | None:
        """The fixed phrases were doubtful or fitted nothing, so the transcript has its say."""
        fixed = [found for m in heard.meanings if (found := self._fixed(m, talk, amends=heard.amends))]
        free, options = self._free(heard.transcript, talk)
        if free and not (heard.clear or free.sentence.to_the_host) and free.score < UNCLEAR_SCORE:
            options = ()
        said = words(heard.transcript)
        if fixed and (signal := _from_doubtful_phrase(fixed, free, options, heard)):
            return signal
        if free and options and (" " in said or free.sentence.mentions):
            is_short = len(said.split()) < FEWEST_WORDS + bool(free.sentence.mentions or not heard.clear)
            is_sure = free.verdict == "act" and heard.clear and (not is_short or is_mild(options[0].intent))
            if is_sure or (is_harmless(options[0].intent) and (heard.clear or not is_short)):
                return signals.Understood(options)
            if not is_harmless(options[0].intent) and (heard.clear or not is_short):
                return signals.Doubted(options)
        if free and free.sentence.to_the_host:
            only_her_name = not free.sentence.text
            return (
                signals.QuestionComing() if only_her_name else signals.Missed(heard.seconds, to_the_host=True)
            )
        is_talk = free is not None and free.verdict == "talk" and len(said.split()) > FEWEST_WORDS
        guessed = (self._fixed(meaning, talk, amends=False) for meaning in heard.guesses)
        plays = tuple(o for options in guessed for o in options[:1] if o.legal and o.is_a_play)
        if plays and not (is_talk and heard.clear):
            return signals.Guessed(plays, heard.seconds)
        return None if heard.retracts else signals.Missed(heard.seconds, is_talk=is_talk)

    def _free(self, transcript: str, talk: Conversation) -> tuple[Interpretation | None, Options]:
        if not self._matcher or not transcript:
            return None, ()
        now = self.listening(talk)
        if isinstance(talk.state, AwaitingQuestion):
            transcript = f"{now.grammar.wake_word}, {transcript}"
        try:
            free = interpret(transcript, talk.situation.moment, now, self._matcher)
            if now.grammar.needs_wake_word and not free.sentence.to_the_host:
                return free._replace(intents=(), verdict="talk"), ()
            if free.sentence.amends and (before := _before_last_move(talk)):
                then = listening(before, self._deck, intents_at(before, None))
                earlier = interpret(transcript, before, then, self._matcher)
                if phrase := heard_as_written(transcript, then.grammar).meanings:
                    earlier = earlier._replace(intents=then.intents[phrase[0]], verdict="act")
                if corrections := self._corrections(earlier.intents, free.intents, before, talk):
                    return earlier, corrections
        except SpeechError:  # The worker is started again for the next sentence.
            return None, ()
        return free, self._options(free.intents, talk)


def _from_doubtful_phrase(
    fixed: list[Options], free: Interpretation | None, options: Options, heard: Heard[Meaning]
) -> Input | None:
    """Returns None when the transcript shows that the phrase was only part of something else."""
    first, said = fixed[0][0], words(heard.transcript)
    agrees = bool(options) and options[0].move == first.move
    is_ruled_out = free is not None and free.verdict == "talk" and free.sentence.negated
    is_same = fuzz.ratio(said, heard.words) >= SAME_WORDS and not is_ruled_out
    is_part = heard.words in said and len(said.split()) >= len(heard.words.split()) + 2
    is_talk = is_ruled_out or (free is not None and free.verdict == "talk" and is_part)
    is_other = (
        free is not None and free.verdict == "act" and bool(options) and len(said.split()) > FEWEST_WORDS
    )
    # One word makes "which one was my favorite?" a question, though the rest is a move.
    is_question = is_other and is_harmless(options[0].intent) and not is_harmless(first.intent)
    if (is_talk or is_other) and heard.clear and not (agrees or (is_same and not is_question) or fixed[1:]):
        return None
    if isinstance(first.move, commands.Reply | commands.Wait):
        return signals.Understood(fixed[0]) if agrees and heard.clear else signals.Doubted(fixed[0])
    is_long = len(heard.words.split()) > FEWEST_WORDS
    if is_mild(first.intent) and (agrees or is_same):
        return signals.Understood(fixed[0])
    if is_harmless(first.intent):
        # Nobody wants to be asked "did you say help?", so it is answered or let pass. Unless the ear has
        # checked it by a clear transcript, much talk fits some rules question, so only a fact is given.
        is_fact = first.intent.key.startswith("ask_") or first.move == commands.Score()
        return signals.Understood(fixed[0]) if is_long and (is_fact or heard.clear) and not said else None
    if (
        free
        and agrees
        and heard.clear
        and free.verdict == "act"
        and len(said.split()) > FEWEST_WORDS
        and not fixed[1:]
    ):
        return signals.Understood(fixed[0])
    return signals.Doubted(fixed[0], tuple(more[0] for more in fixed[1:]))


def _before_last_move(talk: Conversation) -> Moment | None:
    party = talk.situation.moment.party
    if not party.undo or party.paused or talk.pending or talk.situation.now - talk.moved_at > CORRECTION_S:
        return None
    match = party.undo[-1].match
    return Moment(replace(party, match=match, undo=party.undo[:-1]), match)
