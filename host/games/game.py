"""The values that pass between the party and any game: moves, events, states, prompts and intents."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

SeatId = str
CardId = str
View = dict[str, Any]
Content = Mapping[str, Any]  # This is the data in a game's `wording/content` folder, such as questions.
Aloud = Callable[[str], str]  # It gives the words that the voice would say for a text.
Tallies = Mapping[str, Mapping[SeatId, int]]  # Each award has the points that seats have made toward it.
WordLists = Mapping[str, Mapping[str, Sequence[str]]]  # These are the `lists` of the phrases.


def snake_case(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


class Move(Struct, frozen=True, tag=snake_case, forbid_unknown_fields=True):
    secret: ClassVar[bool] = False  # A secret move is never spoken and never undone.
    organizer_may: ClassVar[bool] = False  # The organizer may make such a move for the seat whose turn it is.


Deed = Move | tuple[Move, ...]  # This is a move, or a row of moves to be made together.


class Event(Struct, frozen=True, tag=snake_case):
    """An event is narrated aloud, so it holds only what everyone may know."""


class NotAllowed(Exception):
    """The rules refuse a well-formed move. `reason` names a line under `refusals` in the wording."""

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values


def require(allowed: object, reason: str, **values: object) -> None:
    if not allowed:
        raise NotAllowed(reason, **values)


class Picture(Struct, frozen=True):
    id: CardId
    rank: int = 0  # Pictures of a lower rank are used first.
    bold: bool = True  # A bold picture is easy to know by a quarter of it.
    private: bool = False  # A private picture is hidden until it is played.


# The table can do these things to any game. The seat passed to `apply` is the one they happen to.
class Arrival(Move, frozen=True): ...


class Departure(Move, frozen=True): ...


class Absence(Move, frozen=True):
    """The organizer skips a seat that the game is waiting for."""


class FinalRound(Move, frozen=True):
    last_round: bool


class Ending(Move, frozen=True): ...


class NewPicture(Move, frozen=True):
    picture: Picture


class Withdrawal(Move, frozen=True):
    """A picture is gone for good. One of the `spares` that the game does not have yet takes its place."""

    card: CardId
    spares: tuple[Picture, ...]


class TeamChange(Move, frozen=True):
    """The seat's people are changing, so all that it has done so far now goes under `former`."""

    former: SeatId


class Restack(Move, frozen=True):
    """The seat's holdings become these, as far as they are free, and short of a win."""

    holdings: tuple[str, ...]


class Hunches(Struct, frozen=True):
    """One person who plays along has guessed these authors, and marked this answer as the funniest."""

    seat: SeatId
    authors: dict[int, SeatId] = {}
    funniest: int | None = None


class Audience(Move, frozen=True):
    """This comes just before the move that closes the playing along. Each laugh is in seconds."""

    hunches: tuple[Hunches, ...]
    laughs: dict[int, float]


class Replacement(Event, frozen=True):
    card: CardId


class Win(Event, frozen=True):
    variant: str
    winners: tuple[SeatId, ...]
    card: CardId | None = None


class State(Struct, frozen=True, kw_only=True):
    seed: int
    seats: tuple[SeatId, ...]  # Seats are listed clockwise.
    last_round: bool = False
    winners: tuple[SeatId, ...] | None = None  # This stays None until the game is over.


class Setup(Struct, frozen=True):
    seats: tuple[SeatId, ...]
    pictures: Sequence[Picture]
    seed: int
    content: Content
    settings: Mapping[str, str]
    met: Sequence[str] = ()  # The table has had these questions, the least recent first.


class Prompt(Struct, frozen=True):
    """A prompt says what the game is waiting for."""

    id: str  # A move that names another id is stale, so each new question needs a new one.
    ask: str  # This key names the lines under `asks` and `hints` in the wording.
    mover: SeatId | None = None  # A spoken move is taken to be this seat's.
    waiting: tuple[SeatId, ...] = ()
    answered: tuple[SeatId, ...] = ()  # Where several seats move at once, these have done so.
    values: Mapping[str, object] = {}


class Intent(Struct, frozen=True):
    """An intent is a move that can be said. `key` names its phrases, which the move and `slots` fill."""

    key: str
    move: Move
    slots: Mapping[str, object] = {}
    game: str | None = None  # This game's wording has the key, if the one in play and the party's do not.
    then: tuple[Move, ...] = ()  # These are made straight after it, as far as they are still legal.

    @property
    def deed(self) -> "Deed":
        return (self.move, *self.then) if self.then else self.move

    @property
    def values(self) -> dict[str, Any]:
        return {**asdict(self.move), **self.slots}


class Memory(Struct, frozen=True):
    """A memory is a page of the album. Each answer comes with its author, and whether it was the favorite."""

    card: CardId
    question: str = ""
    answers: tuple[tuple[str, SeatId, bool], ...] = ()


S = TypeVar("S", bound=State)


class Step(NamedTuple, Generic[S]):
    event: Event
    state: S


Outcome = tuple[S, list[Step[S]]]
