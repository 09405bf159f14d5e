"""This state holds a game of Awkward Family Photos at one moment, secrets included."""

from typing import Literal, TypedDict

from msgspec import Struct, field

from host.games.awkward.board import SPACES, Space
from host.games.game import CardId, Hunches, SeatId, State

SEATS = range(3, 7)
DIE = range(1, 21)
FACE_DOWN = "face_down"

# A move never ends in "opening", "reading", "reveal" or "chips": they last while the narrator talks.
Phase = Literal[
    "opening", "roll", "write", "reading", "favorite", "guess", "reveal", "chips", "place", "short", "over"
]


class MenuQuestion(TypedDict):
    text: str
    ideas: list[str]


class AwkwardContent(TypedDict):
    menus: dict[str, list[MenuQuestion]]
    ideas: list[str]
    rude: list[str]
    innocent: list[str]


class Answer(Struct, frozen=True):
    author: SeatId
    text: str


class Round(Struct, frozen=True):
    card: CardId
    question: int | None = None  # A question is known by its number on the die.
    roller: SeatId = ""  # The roller is noted at the reveal.
    skipped: tuple[SeatId, ...] = ()
    answers: tuple[Answer, ...] = ()  # Answers are shuffled when the reading starts, then numbered from one.
    read: int = 0
    favorite: int | None = None
    guesses: dict[int, SeatId] = field(default_factory=dict)
    spotlight: int | None = None
    revealed: tuple[int, ...] = ()
    bumped: SeatId | None = None
    hunches: tuple[Hunches, ...] = ()  # These and the laughs arrive with the lock.
    laughs: dict[int, float] = field(default_factory=dict)
    withdrawn: CardId | None = None  # The answers are about this photo, if `card` only stands in for it.

    @property
    def numbers(self) -> range:
        return range(1, len(self.answers) + 1)

    @property
    def unguessed(self) -> list[int]:
        return [number for number in self.numbers if number not in self.guesses]

    @property
    def right_guesses(self) -> int:
        return sum(self.guesses[number] == self.answer(number).author for number in self.revealed)

    @property
    def needed(self) -> int:
        """Guesses are one to one, so all but one cannot be right: where that would do, it takes them all."""
        least = 3 if len(self.answers) == 5 else 2
        return len(self.answers) if least == len(self.answers) - 1 else least

    @property
    def is_forgotten(self) -> bool:
        return not any(answer.text for answer in self.answers)

    def answer(self, number: int) -> Answer:
        return self.answers[number - 1]


class Awkward(State, frozen=True, kw_only=True):
    menu: tuple[str, ...]
    board: tuple[CardId, ...]  # The photos lie in the order of SPACES.
    pile: tuple[CardId, ...]
    roller: SeatId
    round: Round
    phase: Phase = "opening"
    private: tuple[CardId, ...] = ()  # These photos lie face down on the board until they are played.
    rude: tuple[str, ...] = ()  # The family filter refuses these words.
    innocent: tuple[str, ...] = ()  # It lets them pass in these phrases.
    flips: int = 0  # This many photos have been turned up so far.
    chips: dict[Space, SeatId] = field(default_factory=dict)
    asked: tuple[int, ...] = ()
    suspects: tuple[SeatId, ...] = ()  # The round's authors are fixed, in seat order, as the reading starts.
    scored: tuple[Round, ...] = ()
    remarks: tuple[str, ...] = ()  # The host has made these kinds of remark, the latest last.

    @property
    def writers(self) -> tuple[SeatId, ...]:
        return tuple(seat for seat in self.seats if seat != self.roller and seat not in self.round.skipped)

    @property
    def still_writing(self) -> tuple[SeatId, ...]:
        done = {answer.author for answer in self.round.answers}
        return tuple(seat for seat in self.writers if seat not in done)

    @property
    def photo_space(self) -> Space:
        return SPACES[self.board.index(self.round.card)]

    @property
    def vacant(self) -> list[Space]:
        return [space for space in SPACES if space not in self.chips and space != self.photo_space]

    @property
    def guesses_needed(self) -> int:
        seats = len(self.round.answers) + 1
        return 3 if seats == 6 else 2

    def card_on(self, space: Space) -> CardId:
        card = self.board[SPACES.index(space)]
        return FACE_DOWN if card in self.private else card
