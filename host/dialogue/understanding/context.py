"""The moment at which something is heard. It is frozen, so that it can be weighed away from the loop."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from host.dialogue import commands
from host.dialogue.conversation.signals import Option, Options
from host.dialogue.conversation.states import Conversation
from host.dialogue.understanding.grammar import KeptListening, Listening
from host.dialogue.understanding.intents import intents_at, option_for, phrases_of
from host.games.game import Intent
from host.party.change import Resources
from host.party.state import Moment

CORRECTION_S = 25.0  # After this long, "no, Lily" is a fresh thought about the present question.


class Context:
    def __init__(
        self, talk: Conversation, now: Listening, earlier: KeptListening, resources: Resources
    ) -> None:
        self.talk, self.listening, self.moment = talk, now, talk.situation.moment
        self._earlier, self._resources = earlier, resources

    def options(self, intents: Iterable[Intent]) -> Options:
        """The same words can be several things, as when a player is called Help. The likeliest kind wins."""
        options = tuple(option_for(intent, self.moment, self._resources) for intent in intents)
        legal = tuple(option for option in options if option.legal)
        stops = tuple(one for one in legal if one.move in (commands.Wait(), commands.Reply(False)))[:1]
        pending = [option.move for option in self.talk.pending.options] if self.talk.pending else []
        chosen = tuple(option for option in legal if option.move in pending)
        return stops or chosen or tuple(one for one in legal if one.is_a_play) or legal or options[:1]

    def answers_her(self, option: Option) -> bool:
        """Whether this is what her present question, or her standing invitation, asks for."""
        shown, pending, own = self.moment.shown, self.talk.pending, phrases_of(option.intent, self.moment)
        asks = {"paused" if self.moment.party.paused else shown.prompt.ask if shown else "lobby"}
        asks |= {"lesson"} if shown and shown.lesson else set()
        return (
            isinstance(option.move, commands.Reply)
            or (option.move == commands.Wait() and bool(pending or not self.talk.situation.host_idle))
            or (pending is not None and any(option.move == one.move for one in pending.options))
            or (
                option.is_a_play and not own.aside and (option.legal or type(option.move) in self._open_kinds)
            )
            or not asks.isdisjoint(own.answers)
        )

    @cached_property
    def _open_kinds(self) -> set[type]:
        """A space that is taken, or off the board, is still an answer to "where does it go?"."""
        shown = self.moment.shown
        mover = shown.prompt.mover if shown else None
        return {*map(type, shown.game.moves(shown.state, mover))} if shown and mover else set()

    @cached_property
    def before_last_move(self) -> "Context | None":
        party, talk = self.moment.party, self.talk
        if not party.undo or party.paused or talk.pending:
            return None
        match = party.undo[-1].match
        moment = Moment(replace(party, match=match, undo=party.undo[:-1]), match)
        then = self._earlier(moment, intents_at(moment, None))
        talk = replace(talk, situation=replace(talk.situation, moment=moment))
        return Context(talk, then, self._earlier, self._resources)

    def correctable(self, now: float) -> "Context | None":
        return self.before_last_move if now - self.talk.moved_at <= CORRECTION_S else None
