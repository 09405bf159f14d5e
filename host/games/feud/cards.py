"""A piece is named by its picture's number and quarter ("3-0"), and an action by its kind ("take-1")."""

from collections import Counter
from collections.abc import Iterable

Card = str
Puzzle = tuple[Card, ...]

PIECES = 4  # A picture has this many pieces, and so a puzzle has this many slots.
TAKE, BRING, SWAP, BONUS = ACTIONS = ("take", "bring", "swap", "bonus")


def kind(card: Card) -> str:
    """Returns the action, or the number of a piece's picture. Cards of one kind are worth the same."""
    return card.partition("-")[0]


def is_piece(card: Card) -> bool:
    return card[0].isdigit()


def pictures_for(seats: int) -> int:
    return 2 * seats + 3


def full_deck(seats: int) -> list[Card]:
    copies = {str(picture): PIECES for picture in range(pictures_for(seats))} | {
        TAKE: seats // 2 + 2,
        BRING: seats // 2 + 2,
        SWAP: 1 if seats < 4 else 2,
        BONUS: max(2, -(-seats // 2)),
    }
    return [f"{name}-{copy}" for name, count in copies.items() for copy in range(count)]


def matches(puzzle: Iterable[Card]) -> Counter[str]:
    return Counter(kind(card) for card in puzzle if is_piece(card))


def best_match(puzzles: Iterable[Puzzle]) -> int:
    """Counts the most pieces of one picture within one puzzle."""
    return max((count for puzzle in puzzles for count in matches(puzzle).values()), default=0)


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(other for other in cards if other != card)
