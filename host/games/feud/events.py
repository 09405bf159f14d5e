"""In Foto Feud's events, a `face` is a picture's id or the kind of an action card."""

from typing import Literal

from host.games.game import Event, SeatId


class Pitch(Event, frozen=True): ...


class Deal(Event, frozen=True):
    seat: SeatId


class NewAction(Event, frozen=True):
    variant: str  # Each kind of action card is explained when it first appears.


class Reshuffle(Event, frozen=True): ...


class Gain(Event, frozen=True):
    variant: Literal["drawn", "last", "brought", "swap", "bonus", "spare_bonus"]
    seat: SeatId
    face: str


class Theft(Event, frozen=True):
    variant: Literal["card", "heartbreak", "revenge"]  # A heartbreak spoils three of four.
    seat: SeatId
    victim: SeatId
    face: str


class Placing(Event, frozen=True):
    variant: Literal["kept", "exchanged", "discarded"]
    face: str  # The card that was kept is named, or else the one that went.


class Shifting(Event, frozen=True):
    seat: SeatId
    face: str


class Swapping(Event, frozen=True):
    variant: Literal["swapped", "declined", "impossible"]
    seat: SeatId
    opponent: SeatId | None = None


class BigMoment(Event, frozen=True):
    """A drawn piece makes three or four of a picture, or such a piece is thrown away."""

    variant: Literal["third", "fourth", "gasp"]
    count: int


class ThreeOfFour(Event, frozen=True):
    seat: SeatId
    face: str


class LapWarning(Event, frozen=True):
    turns: int
