"""These moves and events belong to the party, so they are the same in every game."""

from typing import ClassVar, Literal

from msgspec import Struct

from host.games.game import CardId, Event, Move, Picture, SeatId
from host.party.state import PersonId, Sender


class PartyMove(Move, frozen=True):
    organizer_only: ClassVar[bool] = False


class OrganizerMove(PartyMove, frozen=True):
    organizer_only: ClassVar[bool] = True


class Join(PartyMove, frozen=True):
    name: str


class Knock(PartyMove, frozen=True):
    """A new phone says that it belongs to someone who is already here."""

    name: str


class Admit(PartyMove, frozen=True):
    person: PersonId
    yes: bool


class AddPerson(PartyMove, frozen=True):
    name: str = ""


class AddBot(PartyMove, frozen=True): ...


class Rename(PartyMove, frozen=True):
    person: PersonId
    name: str = ""


class Pair(PartyMove, frozen=True):
    person: PersonId
    partner: PersonId


class TakeSeat(PartyMove, frozen=True):
    """A latecomer joins this seat's team, or replaces its robot."""

    person: PersonId
    seat: SeatId


class Unpair(PartyMove, frozen=True):
    person: PersonId


class Remove(PartyMove, frozen=True):
    person: PersonId


class MoveUp(OrganizerMove, frozen=True):
    seat: SeatId


class HandOver(OrganizerMove, frozen=True):
    """Handing the organizer's role over also grants a claim to it, or refuses one if it goes to oneself."""

    person: PersonId


class Claim(PartyMove, frozen=True): ...


class Seal(PartyMove, frozen=True):
    """The sender's phone is about to be lent, so it forgets its own secrets."""


class Prefer(PartyMove, frozen=True):
    """Only the preferences that are given change."""

    pictures: bool | None = None
    large_text: bool | None = None
    descriptions: bool | None = None
    whisper: bool | None = None


class Choose(PartyMove, frozen=True):
    setting: str
    choice: str


class AddQuestion(PartyMove, frozen=True):
    text: str


class EditQuestion(PartyMove, frozen=True):
    question: str
    text: str


class RemoveQuestion(PartyMove, frozen=True):
    question: str


class Start(PartyMove, frozen=True): ...


class Teach(PartyMove, frozen=True): ...


class TurnPage(PartyMove, frozen=True):
    by: Literal[-1, 0, 1]


class StopTeaching(PartyMove, frozen=True): ...


class Adjust(PartyMove, frozen=True):
    setting: Literal["speed", "volume"]
    by: Literal[-1, 1]


class Respell(PartyMove, frozen=True):
    person: PersonId
    say: str


class Pause(PartyMove, frozen=True): ...


class Resume(PartyMove, frozen=True): ...


class Undo(PartyMove, frozen=True): ...


class Skip(OrganizerMove, frozen=True):
    seat: SeatId


class LastRound(PartyMove, frozen=True):
    on: bool = True


class EndGame(OrganizerMove, frozen=True): ...


class StartFresh(PartyMove, frozen=True):
    """The table turns down the game that was left from an earlier evening."""


class Hunch(PartyMove, frozen=True):
    """Someone who plays along guesses an author."""

    secret: ClassVar[bool] = True
    answer: int
    author: SeatId


class Funniest(PartyMove, frozen=True):
    secret: ClassVar[bool] = True
    answer: int


# Only the host makes these, so they are not in PARTY_MOVES.
class NewEvening(PartyMove, frozen=True):
    date: str


class EndWithRound(PartyMove, frozen=True):
    """The last round was called while the table was still hearing a round that is already over."""


class Laugh(PartyMove, frozen=True):
    secret: ClassVar[bool] = True
    answer: int
    seconds: float


class NameHeard(PartyMove, frozen=True):
    person: PersonId
    sounds: str


class PhotoChange(PartyMove, frozen=True):
    added: Picture | None = None
    removed: CardId | None = None


PARTY_MOVES = (
    *(Join, Knock, Admit, AddPerson, AddBot, Rename, Pair, Unpair, Remove, MoveUp, HandOver, Claim),
    *(Choose, Start, Pause, Resume, Undo, Skip, LastRound, EndGame, StartFresh),
    *(Teach, TurnPage, StopTeaching, Adjust, Respell, Seal, Hunch, Funniest, Prefer),
    *(TakeSeat, AddQuestion, EditQuestion, RemoveQuestion),
)


class Request(Struct, frozen=True):
    sender: Sender
    move: Move
    prompt: str = ""  # A move names the prompt that it answers, so that a stale one is refused.
    seat: SeatId | None = None  # A game's move may be for a seat other than the sender's or the mover's.
    id: str | None = None  # An id makes it harmless to send a move twice.
    accepts: str | None = None  # If given, a move that would lose more than this warning says is refused.


class News(Event, frozen=True):
    """People are named as they were at that moment, since they may be gone when it is told."""

    variant: Literal[
        "welcome",
        "bot",
        "paired",
        "solo",
        "left",
        "back",
        "knock",
        "organizer",
        "claim",
        "claim_refused",
        "champion",
        "rematch",
        "vouched",
        "skipped",
        "seated",
        "next_round",
        "next_game",
        "right_now",
        "respelled",
        "learned",
    ]
    name: str


class Award(Event, frozen=True):
    variant: str
    people: tuple[str, ...]


class Holding(Event, frozen=True):
    """A change of teams has left this seat with this many chips."""

    seat: SeatId
    count: int


class Notice(Event, frozen=True):
    variant: Literal["undone", "last_round", "was_last_round", "more_rounds", "fresh", "taught", "sent_back"]


class Choice(Event, frozen=True):
    variant: str  # The setting and the choice make a path into the wording.
    game: str | None = None  # This game's wording has that path, if the party's does not.
