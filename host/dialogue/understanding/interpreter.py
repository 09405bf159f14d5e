"""Keeps the grammar of the moment, and turns what was heard by it into inputs for the conversation."""

from collections.abc import Callable, Iterator

from host.dialogue.conversation import signals
from host.dialogue.conversation.signals import Input, Options
from host.dialogue.conversation.states import Conversation
from host.dialogue.understanding.grammar import Listening, Meaning, listening
from host.dialogue.understanding.intents import intents_at, option_for
from host.party.change import Resources
from host.photos.deck import Deck
from speech.recognition.grammar import Heard


class Interpreter:
    def __init__(self, deck: Deck, resources: Resources) -> None:
        self._deck, self._resources = deck, resources
        self._built: tuple[object, Listening] | None = None

    def listening(self, talk: Conversation) -> Listening:
        moment = talk.situation.moment
        intents = intents_at(moment, talk.pending)
        needs_name = moment.party.setting("hearing") == "name" and not talk.pending
        wanted = (intents, moment.party.seats, needs_name)
        if self._built is None or self._built[0] != wanted:
            self._built = wanted, listening(moment, self._deck, intents, needs_name=needs_name)
        return self._built[1]

    def options(self, meaning: Meaning, talk: Conversation) -> Options:
        """Words that were meant for a prompt that has passed mean nothing now."""
        intents = self.listening(talk).intents.get(meaning, ())
        return tuple(option_for(intent, talk.situation.moment, self._resources) for intent in intents)

    def inputs(self, heard: Heard[Meaning], current: Callable[[], Conversation]) -> Iterator[Input]:
        """Each input is worked out only when the one before it has had its effects."""
        yield from [signals.Retracted(replaced=bool(heard.meanings))] * heard.retracts
        if heard.verdict == "act":
            yield from (signals.Understood(self.options(meaning, current())) for meaning in heard.meanings)
        elif found := [
            options for meaning in heard.meanings if (options := self.options(meaning, current()))
        ]:
            yield signals.Doubted(found[0], tuple(options[0] for options in found[1:]))
        elif heard.verdict == "ignore" and not heard.retracts:
            yield signals.Missed(heard.seconds)
