"""The small interface between the party and wherever its pictures come from."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

Side = Literal["blue", "red"]
Size = Literal["thumb", "full", "puzzle"]  # a puzzle is cropped so that none of its quarters is blank
THUMB = (240, 180)
PUZZLE = (800, 600)


BOLD_CARDS = 19  # the first of each side, which are easy to tell apart even in quarters


class Card(Struct, frozen=True):
    id: str  # saved with games, so it never changes
    name: str  # a word or two that people can say after "the": "goat"
    caption: str  # spoken when the card turns up: "The goat nobody invited"
    description: str  # for someone who cannot see it


class Deck(Protocol):
    def cards(self, side: Side) -> Sequence[Card]:
        """A side's 62 cards."""

    def card(self, card_id: str) -> Card:
        """Raises KeyError for an unknown id."""

    def picture(self, card_id: str, size: Size) -> bytes:
        """A JPEG. Raises KeyError for an unknown id."""
