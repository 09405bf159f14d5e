"""What goes into the conversation, and what comes out of it."""

from msgspec import Struct

from host.dialogue.commands import Command
from host.games.facts import Fact
from host.games.game import Intent, Move
from host.party.moves import PartyMove
from host.party.state import Moment


class Option(Struct, frozen=True):
    """One thing that some words could mean. A `final` move cannot be undone.

    The host asks about a `checked` one however well it heard.
    """

    intent: Intent
    legal: bool = True
    final: bool = False
    checked: bool = False
    losses: tuple[Fact, ...] = ()
    replaces_last: bool = False  # It is meant in place of the last move.

    @property
    def move(self) -> Move:
        return self.intent.move

    @property
    def is_a_play(self) -> bool:
        return not isinstance(self.move, Command | PartyMove)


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
    """It was one of the `options`, if any. `more` holds further moves that were said in the same breath."""

    options: Options
    more: Options = ()


class Missed(Speech, frozen=True):
    """Something was said to the host by name, and she could not follow it."""


class NameSaid(Speech, frozen=True):
    """`problem` is the line that says why these sounds will not do for a name."""

    sounds: str
    problem: str = ""


class TakeBack(Speech, frozen=True):
    """The speaker is correcting the last move, and what they meant comes next."""


class Invited(Input, frozen=True):
    """The host is putting a question to which "yes" and "no" mean these."""

    yes: Options
    no: Options


class Suggested(Input, frozen=True):
    """The host has an idea of its own, which `line` puts to the table."""

    option: Option
    line: str


class Retracted(Input, frozen=True):
    """The speaker went on, and did not mean the last thing understood. It may have been `replaced`."""

    replaced: bool


class Yes(Input, frozen=True): ...


class No(Input, frozen=True): ...


class Wait(Input, frozen=True): ...


class QuestionComing(Input, frozen=True): ...


class NameComing(Input, frozen=True):
    person: str


class TalkButton(Input, frozen=True):
    down: bool


class MovedOn(Input, frozen=True):
    """A move, a pause or a new prompt has made any open question pointless."""


class FinishedAsking(Input, frozen=True): ...


class TimedOut(Input, frozen=True): ...


class Effect(Struct, frozen=True): ...


class Submit(Effect, frozen=True):
    move: Move
    then: tuple[Move, ...] = ()


class PutQuestion(Effect, frozen=True):
    """The host says what the conversation is now waiting on."""


class Say(Effect, frozen=True):
    key: str


class GiveHint(Effect, frozen=True):
    after: str = ""  # This line comes first.


class UndoSilently(Effect, frozen=True): ...


class AskAgain(Effect, frozen=True): ...


class StopAsking(Effect, frozen=True): ...


class StandBy(Effect, frozen=True):
    seconds: float


class SkipNarration(Effect, frozen=True): ...


class Refuse(Effect, frozen=True): ...


class WakeAfter(Effect, frozen=True):
    seconds: float
