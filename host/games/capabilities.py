"""What a game may add to its core. Every default does nothing, so the party need not ask what a game has."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal

from host.games.facts import Fact, FactFinder, PublicView
from host.games.game import Aloud, CardId, Content, Event, Memory, Move, S, SeatId, Setup, Tallies, WordLists

Chosen = Mapping[str, str]  # Each setting has its choice.


@dataclass(frozen=True)
class Settings(Generic[S]):
    """The lobby offers these choices, and `start` is given the chosen ones."""

    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # The first choice is the default.
    any_time: tuple[str, ...] = ()  # These may change during a game, whose state then has to `follow`.
    follow: Callable[[S, Chosen, Content, Aloud], S] = lambda state, *_: state
    loosens: Callable[[Chosen, Chosen], bool] = lambda old, new: False  # Only the organizer may loosen.


@dataclass(frozen=True)
class Talk(Generic[S]):
    """The host can talk about the game, and hear and say values that plain wording cannot spell out."""

    facts: Mapping[str, FactFinder] = field(default_factory=dict)  # These answer questions about the play.
    by_ear: Callable[[PublicView], Iterable[Fact]] = lambda view: ()  # A table with no screen is told these.
    missed: Callable[[PublicView], Iterable[Fact]] = lambda view: ()  # A restart may have cut these off.
    # Each of these gives the ways to say a value in a phrase, where they depend on the state.
    slots: Mapping[str, Callable[[S, Any, WordLists], Sequence[str]]] = field(default_factory=dict)
    # Each of these puts a value into words for a line, given the `spoken` table of the game's lines.
    formats: Mapping[str, Callable[[str, Mapping[str, str]], str]] = field(default_factory=dict)
    explicit: Callable[[S, Move], Move] = lambda state, move: move  # It fills in what a move leaves unsaid.


@dataclass(frozen=True)
class Photos(Generic[S]):
    """The game is played with the party's pictures, and its `apply` takes `NewPicture` and `Withdrawal`."""

    size: Literal["full", "puzzle"] = "full"
    in_use: Callable[[S], Sequence[CardId]] = lambda state: ()  # Hidden ones are included.
    on_view: Callable[[S], dict[CardId, bool]] = lambda state: {}  # Each card on view is played or not.
    memories: Callable[[S], list[Memory]] = lambda state: []  # These go into the evening's album.


@dataclass(frozen=True)
class Prizes(Generic[S]):
    """People keep what they earn when teams change. Its `apply` takes `TeamChange` and `Restack`."""

    holdings: Callable[[S], Mapping[str, SeatId]] = lambda state: {}  # These are the chips or cards in play.
    tallies: Callable[[S], Tallies] = lambda state: {}  # These decide the awards at the end.


@dataclass(frozen=True)
class Rounds(Generic[S]):
    """The game has breaks, at which seats may change."""

    number: Callable[[S], int] = lambda state: 0
    between: Callable[[S], bool] = lambda state: True
    takes_latecomers: bool = False  # If so, its `apply` is given an `Arrival` between rounds.


@dataclass(frozen=True)
class Writing(Generic[S]):
    """Players type answers to a question, and the host reads them out."""

    question: Callable[[S], str] = lambda state: ""  # The party remembers these from game to game.
    own_questions: tuple[str, str] | None = None  # This setting and choice play a table's own questions.
    passes: Callable[[str, Chosen, Content, Aloud], bool] = lambda *_: True  # It may hold one of those back.
    idea: Callable[[S, Content, Random], str] = lambda state, content, chance: ""  # A writer may be stuck.
    check_aloud: Callable[[S, Move, Aloud], None] = lambda *_: None  # It may refuse a move for how it sounds.
    as_shown: Callable[[str], str] = lambda text: text  # It gives a typed text as the table will get it.
    readings: Callable[[S], list[str]] = lambda state: []  # These numbered texts can be read again.
    unrevealed: Callable[[S], int] = lambda state: 0  # This many answers are sent, and in no memory yet.
    # It drops the answers that were written about these pictures. None stands for those not yet revealed.
    forget: Callable[[S, Collection[CardId | None]], S] = lambda state, cards: state


@dataclass(frozen=True)
class PlayAlong(Generic[S]):
    """While one seat guesses who wrote each of the `readings`, the others may too. The party keeps theirs."""

    suspects: Callable[[S], Sequence[SeatId]] = lambda state: ()  # With none, there is nothing to guess now.
    own: Callable[[S, SeatId], int | None] = lambda state, seat: None  # It numbers a seat's own answer.
    closed_by: Move | None = None  # Just before this move, its `apply` is given the `Audience`.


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
class Tutorial(Generic[S]):
    """The host can teach the game: `lesson.py` makes a game of these chapters."""

    chapters: Sequence[Chapter[S]] = ()
    stand_ins: Content = field(default_factory=dict)  # Robots finish a passed-over chapter with this content.
