"""What goes into the conversation, and what comes out of it."""

from msgspec import Struct

from host.games.game import Intent, Move
from host.party.state import Moment


class Option(Struct, frozen=True):
    """One thing that some words could mean. A `final` move cannot be undone."""

    intent: Intent
    legal: bool = True
    final: bool = False

    @property
    def move(self) -> Move:
        return self.intent.move


Options = tuple[Option, ...]


class Input(Struct, frozen=True): ...


class Situation(Input, frozen=True):
    """How things stand. It is sent after every job of the loop, and so it is also how time passes."""

    now: float
    moment: Moment
    host_speaking: bool = False
    host_idle: bool = True
    someone_talking: bool = False


class Speech(Input, frozen=True): ...


class Understood(Speech, frozen=True):
    options: Options


class Doubted(Speech, frozen=True):
    """`more` holds the further moves that were said in the same breath."""

    options: Options
    more: Options = ()


class Missed(Speech, frozen=True):
    seconds: float


class Retracted(Input, frozen=True):
    """The speaker went on, and did not mean the last thing understood. It may have been `replaced`."""

    replaced: bool


class Yes(Input, frozen=True): ...


class No(Input, frozen=True): ...


class QuestionComing(Input, frozen=True): ...


class TalkButton(Input, frozen=True):
    down: bool


class MovedOn(Input, frozen=True):
    """A move, a pause or a new prompt has made any open question pointless."""


class FinishedAsking(Input, frozen=True): ...


class TimedOut(Input, frozen=True): ...


class Effect(Struct, frozen=True): ...


class Submit(Effect, frozen=True):
    move: Move


class PutQuestion(Effect, frozen=True):
    """The host says what the conversation is now waiting on."""


class Say(Effect, frozen=True):
    key: str


class GiveHint(Effect, frozen=True): ...


class StopAsking(Effect, frozen=True): ...


class SkipNarration(Effect, frozen=True): ...


class Refuse(Effect, frozen=True): ...


class WakeAfter(Effect, frozen=True):
    seconds: float
