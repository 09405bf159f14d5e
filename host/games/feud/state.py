"""Everything in a game of Foto Feud is public but the order of the deck."""

from typing import Literal

from msgspec import Struct, field

from host.games.feud.cards import PIECES, Card, Puzzle, is_piece, kind
from host.games.game import CardId, SeatId, State

SEATS = range(2, 9)
LAST_LAP = 30
WARNING_LAP = 25

# In "hold", a gained card must go somewhere. A move never ends in "opening" or "telling".
Phase = Literal["opening", "turn", "hold", "swap", "telling", "over"]


class Recap(Struct, frozen=True):
    """What one turn did is kept for a lap, so that pages can show it after it has been told."""

    seat: SeatId
    how: Literal["drawn", "last", "brought", "stolen", "swapped", "moved"]
    card: Card
    victim: SeatId | None = None
    out: Card | None = None  # The turn ended by discarding this card.


class Feud(State, frozen=True, kw_only=True):
    pictures: tuple[CardId, ...]
    lap_limit: bool
    deck: tuple[Card, ...] = ()
    row: tuple[Card, ...] = ()  # Discarded pieces lie here, oldest first.
    pile: tuple[Card, ...] = ()  # Discarded actions lie here.
    aside: tuple[Card, ...] = ()  # Bonus cards lie here, whether granted or out of the game.
    puzzles: dict[SeatId, tuple[Puzzle, ...]] = field(default_factory=dict)
    to_go: tuple[SeatId, ...] = ()  # These seats have yet to play this lap, and it is the first one's turn.
    lap: int = 1
    phase: Phase = "opening"
    held: Card | None = None
    must_keep: bool = False  # Only a drawn card can be discarded.
    thefts: tuple[tuple[SeatId, SeatId], ...] = ()  # Each Take or Swap records its thief and its victim.
    met: tuple[str, ...] = ()  # These kinds of action card have turned up, so they need no explaining.
    recaps: tuple[Recap, ...] = ()  # The newest is last. While a card is held, it is of the turn in play.

    @property
    def player(self) -> SeatId:
        return self.to_go[0]

    @property
    def mine(self) -> tuple[Puzzle, ...]:
        return self.puzzles[self.player]

    @property
    def my_cards(self) -> list[Card]:
        return [card for puzzle in self.mine for card in puzzle]

    @property
    def open_puzzles(self) -> list[int]:
        return [at for at, puzzle in enumerate(self.mine) if len(puzzle) < PIECES]

    @property
    def opponents(self) -> list[SeatId]:
        """Lists the other seats clockwise, from the next to play."""
        at = self.seats.index(self.player)
        return [*self.seats[at + 1 :], *self.seats[:at]]

    def owner(self, card: Card) -> SeatId | None:
        return next((seat for seat, puzzles in self.puzzles.items() if any(card in p for p in puzzles)), None)

    def face(self, card: Card) -> str:
        """A card is called by its picture, or by its action."""
        return self.pictures[int(kind(card))] if is_piece(card) else kind(card)
