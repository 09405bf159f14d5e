"""On the loop, the moment becomes a context for hearing, and a decision becomes the conversation's inputs."""

from collections.abc import Callable, Iterator

from host.dialogue import wording
from host.dialogue.conversation import signals
from host.dialogue.conversation.signals import Input, Options
from host.dialogue.conversation.states import AwaitingName, Conversation
from host.dialogue.understanding.context import Context
from host.dialogue.understanding.decision import Decision
from host.dialogue.understanding.grammar import KeptListening, Listening
from host.dialogue.understanding.intents import answering, intents_at, option_for
from host.dialogue.understanding.sentence import bare
from host.dialogue.understanding.taught_names import name_said
from host.party import moves
from host.party.change import Resources
from host.photos.deck import Deck


class Interpreter:
    def __init__(self, deck: Deck, resources: Resources) -> None:
        self._resources, self._present, self._earlier = resources, KeptListening(deck), KeptListening(deck)
        self._last: tuple[object, Listening] | None = None

    def context(self, talk: Conversation) -> Context:
        moment = talk.situation.moment
        if self._last is None or self._last[0] != (moment, talk.pending):
            self._last = (moment, talk.pending), self._present(moment, intents_at(moment, talk.pending))
        return Context(talk, self._last[1], self._earlier, self._resources)

    def invitation(self, talk: Conversation) -> signals.Invited:
        """Returns what "yes" and "no" mean now that the host has put the moment's question."""
        moment = talk.situation.moment
        answers = answering(intents_at(moment, talk.pending), moment)
        return signals.Invited(
            *((option_for(one, moment, self._resources),) if one else () for one in answers)
        )

    def inputs(self, decision: Decision, current: Callable[[], Conversation]) -> Iterator[Input]:
        """Each input is worked out only when the one before it has had its effects."""
        talk = current()
        if isinstance(talk.state, AwaitingName):
            party, now = talk.situation.moment.party, self.context(talk).listening
            yield from [name_said(decision.words, party, talk.state.person, now)] * decision.named
            return
        yield from [signals.Retracted(replaced=bool(decision.moves))] * decision.retracts
        yield from [signals.TakeBack()] * any(options[0].replaces_last for options in decision.moves)
        if decision.verdict == "act":
            yield from (signals.Understood(self._now(options, current())) for options in decision.moves)
        elif decision.verdict == "confirm":
            first, *more = (self._now(options, current()) for options in decision.moves)
            yield from [signals.Doubted(first, tuple(one for options in more for one in options[:1]))] * bool(
                first
            )
        elif decision.named:
            yield (
                signals.Missed() if bare(decision.words, wording.phrases(None)) else signals.QuestionComing()
            )

    def _now(self, options: Options, talk: Conversation) -> Options:
        """The game may have moved on since the words were said, and then they mean nothing."""
        context = self.context(talk)
        return context.options(
            option.intent
            for option in options
            if option.intent.deed in context.listening.by_move or isinstance(option.move, moves.AddPerson)
        )
