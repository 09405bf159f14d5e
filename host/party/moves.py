"""Moves that belong to the party rather than to a game, and what they give rise to."""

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


class Unpair(PartyMove, frozen=True):
    person: PersonId


class Remove(PartyMove, frozen=True):
    person: PersonId


class MoveUp(OrganizerMove, frozen=True):
    seat: SeatId


class HandOver(OrganizerMove, frozen=True):
    """Also refuses a claim (to oneself) and grants one."""

    person: PersonId


class Claim(PartyMove, frozen=True): ...


class Choose(PartyMove, frozen=True):
    setting: str
    choice: str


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
    """Turns down the game that was left from an earlier evening."""


# Only the host makes these two, so they are not in PARTY_MOVES.
class NewEvening(PartyMove, frozen=True):
    date: str


class PhotoChange(PartyMove, frozen=True):
    added: Picture | None = None
    removed: CardId | None = None


PARTY_MOVES = (
    *(Join, Knock, Admit, AddPerson, AddBot, Rename, Pair, Unpair, Remove, MoveUp, HandOver, Claim),
    *(Choose, Start, Pause, Resume, Undo, Skip, LastRound, EndGame, StartFresh),
    *(Teach, TurnPage, StopTeaching, Adjust, Respell),
)


class Request(Struct, frozen=True):
    sender: Sender
    move: Move
    prompt: str = ""  # the prompt that it answers
    seat: SeatId | None = None  # whom a game's move is for, if not the sender or the mover
    id: str | None = None  # makes sending it twice harmless


class News(Event, frozen=True):
    """Something about a seat or a person, named as they were at that moment."""

    variant: Literal[
        "welcome",
        "bot",
        "paired",
        "left",
        "back",
        "knock",
        "organizer",
        "claim",
        "skipped",
        "seated",
        "respelled",
    ]
    name: str


class Notice(Event, frozen=True):
    variant: Literal["undone", "last_round", "more_rounds", "fresh", "taught"]


class Choice(Event, frozen=True):
    variant: str  # The setting and the choice make a path into the wording.
    game: str | None = None  # This game's wording has that path, if the party's does not.
