"""Every game gives the party pure functions over frozen values.

`apply(state, seat, move)` returns the new state and the steps that led to it. Each step is an event with the
state just after it, so that pages can follow the narrator. Chance lives in the state, as its seed.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from host.games.facts import Fact, FactFinder, PublicView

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


def in_order(pictures: Sequence[Picture], chance: Random) -> tuple[CardId, ...]:
    """Orders pictures by rank, and shuffles them within each rank."""
    return tuple(
        picture.id for picture in sorted(pictures, key=lambda picture: (picture.rank, chance.random()))
    )


def spare(withdrawal: Withdrawal, in_use: Sequence[CardId], chance: Random) -> Picture:
    """Built-in pictures come first, as a family's own would be seen before its turn."""
    unused = [one for one in withdrawal.spares if one.id not in (withdrawal.card, *in_use)]
    require(unused, "no_more_photos")
    return min(unused, key=lambda picture: (picture.private, picture.rank, chance.random()))


class Setup(Struct, frozen=True):
    seats: tuple[SeatId, ...]
    pictures: Sequence[Picture]
    seed: int
    content: Content
    settings: Mapping[str, str]
    met: Sequence[str] = ()  # The table has had these questions, the least recent first.


class Prompt(Struct, frozen=True):
    """A prompt says what the game is waiting for."""

    id: str  # A move that names another id is stale.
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


class Play(Generic[S]):
    """Collects the steps of one move, so that a rule reads in the order in which things happen."""

    def __init__(self, state: S) -> None:
        self.state = state
        self._steps: list[Step[S]] = []

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def tell(self, event: Event, **changes: object) -> None:
        self.set(**changes)
        self._steps.append(Step(event, self.state))

    def chance(self) -> Random:
        chance = Random(self.state.seed)
        self.set(seed=chance.getrandbits(63))
        return chance

    def outcome(self) -> Outcome[S]:
        return self.state, self._steps


def seat_after(seats: tuple[SeatId, ...], seat: SeatId) -> SeatId:
    return seats[(seats.index(seat) + 1) % len(seats)]


def leaders(scores: Mapping[SeatId, int]) -> tuple[SeatId, ...]:
    """Ties are shared, but nobody wins with nothing."""
    best = max(scores.values(), default=0)
    return tuple(seat for seat, score in scores.items() if score == best > 0)


def finish(play: Play[S], win: Win) -> None:
    play.tell(win, phase="over", winners=win.winners)


def win_on(scores: Mapping[SeatId, int]) -> Win:
    """For a game that ends before anyone has won outright."""
    winners = leaders(scores)
    return Win("tie" if len(winners) > 1 else "most" if winners else "nobody", winners)


@dataclass(frozen=True)
class Chapter(Generic[S]):
    """A chapter is a part of a tutorial. `key` names its lines under `events.chapter_start`."""

    key: str
    stage: Callable[[Setup], S] | None = None  # With none, it goes on from where the last chapter ended.
    tries: tuple[type[Move], ...] = ()  # With none, the chapter is only talk.
    until: Callable[[S], bool] = lambda state: True
    stops_before: tuple[type[Event], ...] = ()  # The real game would go on to tell these.
    asks: Mapping[str, str] = field(default_factory=dict)  # These replace questions that offer too much.
    adjust: Callable[[S], S] = lambda state: state  # It is applied to the state that the chapter starts on.
    succeeded: Callable[[S], bool] = lambda state: True  # If not, the chapter is tried again.


@dataclass(frozen=True)
class PlayAlong(Generic[S]):
    """While one seat guesses who wrote each of the `readings`, the others may too. The party keeps theirs."""

    suspects: Callable[[S], Sequence[SeatId]]  # With none, there is nothing to guess just now.
    own: Callable[[S, SeatId], int | None]  # It gives the number of a seat's own answer.
    closed_by: Move


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S]):
    """`name` is also the folder of its page, and `package` holds its `wording` folder."""

    name: str
    package: str
    seats: range
    state_type: type[S]
    move_types: tuple[type[Move], ...]
    start: Callable[[Setup], Outcome[S]]
    apply: Callable[[S, SeatId, Move], Outcome[S]]
    moves: Callable[[S, SeatId], list[Move]]  # The moves that are legal now become the buttons.
    intents: Callable[[S], Iterable[Intent]]  # Moves that are illegal just now are included, to be refused.
    prompt: Callable[[S], Prompt]
    view: Callable[[S, SeatId | None], View]  # A seat only adds its own secrets.
    bot: Callable[[S, SeatId, Content], Move]
    undoable: Callable[[S, S], bool]  # It is given the states before and after a move.
    scores: Callable[[S], dict[SeatId, int]]

    # A game leaves out whatever it does not need of the rest.
    settings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # The first choice is the default.
    own_questions: tuple[str, str] | None = None  # This setting and choice play a table's own questions.
    any_time_settings: tuple[str, ...] = ()  # These may change during a game, which `with_settings` follows.
    with_settings: Callable[[S, Mapping[str, str], Content, Aloud], S] = lambda state, *_: state
    # Given the settings before and after a change, it says whether only the organizer may make it.
    loosens: Callable[[Mapping[str, str], Mapping[str, str]], bool] = lambda old, new: False
    # Given the settings, it says whether a text of the table's own may be read out.
    passes: Callable[[str, Mapping[str, str], Content, Aloud], bool] = lambda *_: True
    check_aloud: Callable[[S, Move, Aloud], None] = lambda *_: None  # It may refuse a move for how it sounds.
    as_shown: Callable[[str], str] = lambda text: text  # It gives a typed text as the table will get it.
    content_type: type = dict
    slots: Mapping[str, Callable[[S, Any, WordLists], Sequence[str]]] = field(default_factory=dict)
    # Each of these puts a value into words for a line, given the `spoken` table of the game's lines.
    formats: Mapping[str, Callable[[str, Mapping[str, str]], str]] = field(default_factory=dict)
    explicit: Callable[[S, Move], Move] = lambda state, move: move  # It fills in what a move leaves unsaid.
    facts: Mapping[str, FactFinder] = field(default_factory=dict)
    by_ear: Callable[[PublicView], Iterable[Fact]] = lambda view: ()  # A table with no screen is told these.
    missed: Callable[[PublicView], Iterable[Fact]] = lambda view: ()  # A restart may have cut these off.
    question: Callable[[S], str] = lambda state: ""  # The party remembers these from game to game.
    round_number: Callable[[S], int] = lambda state: 0
    chapters: Sequence[Chapter[S]] = ()
    lesson_content: Content = field(default_factory=dict)  # Robots finish a passed-over chapter with this.
    play_along: PlayAlong[S] | None = None
    takes_latecomers: bool = False
    between_rounds: Callable[[S], bool] = lambda state: True
    picture_size: Literal["full", "puzzle"] = "full"
    cards: Callable[[S], dict[CardId, bool]] = lambda state: {}  # Each card on view is played or not.
    memories: Callable[[S], list[Memory]] = lambda state: []
    pictures: Callable[[S], Sequence[CardId]] = lambda state: ()  # Hidden ones are included.
    holdings: Callable[[S], Mapping[str, SeatId]] = lambda state: {}  # These are the chips or cards in play.
    tallies: Callable[[S], Tallies] = lambda state: {}
    unrevealed: Callable[[S], int] = lambda state: 0  # This many answers are sent, and in no memory yet.
    # It drops the answers that were written about these pictures. None stands for those not yet revealed.
    forget: Callable[[S, Collection[CardId | None]], S] = lambda state, cards: state
    readings: Callable[[S], list[str]] = lambda state: []  # These numbered texts can be read again.
    idea: Callable[[S, Content, Random], str] = lambda state, content, chance: ""
