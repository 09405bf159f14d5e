"""Each event of Awkward Family Photos has its line under `events` in the wording."""

from typing import Literal

from host.games.awkward.board import Space
from host.games.game import CardId, Event, SeatId


class Pitch(Event, frozen=True): ...


class OpeningRoll(Event, frozen=True):
    seat: SeatId
    rounds: tuple[dict[SeatId, int], ...]  # The first roll has every seat, and later ones those who tied.


class Photo(Event, frozen=True):
    card: CardId


class DieRoll(Event, frozen=True):
    variant: Literal["fresh", "used"]
    number: int
    question: int


class SameQuestion(Event, frozen=True):
    text: str


class QuestionAsked(Event, frozen=True):
    text: str


class ReadingStart(Event, frozen=True):
    question: str


class Reading(Event, frozen=True):
    answer: int
    text: str


class FavoritePick(Event, frozen=True):
    answer: int


class GuessMade(Event, frozen=True):
    answer: int
    author: SeatId


class RevealStart(Event, frozen=True): ...


class Suspicion(Event, frozen=True):
    variant: Literal["answer", "favorite"]
    answer: int
    text: str
    guess: SeatId


class Unmasking(Event, frozen=True):
    variant: Literal["right", "wrong"]
    answer: int
    author: SeatId


class RollOff(Event, frozen=True):
    authors: tuple[SeatId, ...]
    seat: SeatId


class Bump(Event, frozen=True):
    seat: SeatId
    space: Space


class FavoriteChip(Event, frozen=True):
    variant: Literal["placed", "stays", "gone"]
    seat: SeatId
    space: Space


class Tally(Event, frozen=True):
    variant: Literal["all", "enough", "none", "needed_all", "too_few"]
    roller: SeatId
    right: int
    needed: int


class RollerChip(Event, frozen=True):
    seat: SeatId
    space: Space
    card: CardId


class Remark(Event, frozen=True):
    variant: Literal[
        "streak", "comeback", "near_win", "rivalry", "revenge", "payback", "fan", "callback",
        "crowd", "crowd_agrees", "laugh", "read_the_table", "fooled_everybody",
    ]  # fmt: skip
    seat: SeatId
    other: SeatId = ""
    text: str = ""  # This answer was revealed in an earlier round.


class VoidRound(Event, frozen=True):
    variant: Literal["answers", "roller", "seats"]
