"""The states of the conversation, and what it remembers from one to the next."""

from typing import ClassVar

from msgspec import Struct

from host.dialogue.conversation.signals import Options, Situation
from host.party.state import Match, Party


class Idle(Struct, frozen=True): ...


class Waiting(Struct, frozen=True, kw_only=True):
    """The host has asked something about this prompt. The deadline is set once it has finished asking."""

    patience_s: ClassVar[float] = 8.0
    prompt: str
    deadline: float | None = None


class AwaitingQuestion(Waiting, frozen=True): ...


class AwaitingName(Waiting, frozen=True, kw_only=True):
    person: str


class AwaitingAnswer(Waiting, frozen=True, kw_only=True):
    """The game's own question can be answered with a bare "yes" or "no", but only straight after it."""

    patience_s = 10.0
    yes: Options
    no: Options


class Pending(Waiting, frozen=True, kw_only=True):
    """A move is waiting. Pages know each such state by its `kind`."""

    kind: ClassVar[str]
    options: Options
    more: Options = ()

    @property
    def named(self) -> Options:
        return (self.options[0], *self.more)


class Confirming(Pending, frozen=True, kw_only=True):
    kind = "confirm"
    line: str = ""  # She asks this, if it is her own idea.


class Choosing(Pending, frozen=True):
    kind = "which"

    @property
    def named(self) -> Options:
        return self.options


class CountingDown(Pending, frozen=True, kw_only=True):
    """This is the beat before a final move. Talk stretches it, since it may be a "wait", but not for ever."""

    kind = "beat"
    patience_s = 2.0
    stretches: int = 0


class SpokenAct(Struct, frozen=True):
    """What came of one thing understood, kept in case it is retracted. `after` is filled in later."""

    before: Party
    asked: Options = ()
    after: Party | None = None


class Conversation(Struct, frozen=True):
    situation: Situation
    state: Idle | Waiting = Idle()
    acts: tuple[SpokenAct, ...] = ()
    spoken_over: Match | None = None  # If the match comes back to this, a spoken move has been undone.
    corrected_at: tuple[float, ...] = ()
    stricter_offers: int = 0
    moved_at: float = 0.0
    spoke_at: float = 0.0  # Her voice last sounded at this time.
    held_until: float = float("-inf")

    @property
    def pending(self) -> Pending | None:
        return self.state if isinstance(self.state, Pending) else None

    @property
    def is_idle(self) -> bool:
        """Whether the host is waiting for no reply of its own."""
        return isinstance(self.state, Idle | AwaitingAnswer)

    @property
    def is_open(self) -> bool:
        """Whether speech counts just now."""
        by_button = self.situation.moment.party.setting("hearing") == "hold"
        return not by_button or not self.is_idle or self.situation.now < self.held_until
