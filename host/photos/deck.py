"""The party gets its pictures through this interface, wherever they come from."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

Side = Literal["blue", "red"]
Size = Literal["thumb", "full", "puzzle"]  # A puzzle is cropped so that none of its quarters is blank.
THUMB = (240, 180)
PUZZLE = (800, 600)


BOLD_CARDS = 19  # This many cards at the start of each side are the easiest to tell apart in quarters.


class Card(Struct, frozen=True):
    id: str  # Ids are saved with games, so they never change.
    name: str  # People say a word or two after "the", such as "goat".
    caption: str  # The host says this when the card turns up: "The goat nobody invited".
    description: str  # The picture is described for someone who cannot see it.
    is_own: bool = False  # It is one of the family's photos.


class Deck(Protocol):
    def cards(self, side: Side) -> Sequence[Card]:
        """Lists a side's 62 cards."""

    def card(self, card_id: str) -> Card:
        """Raises KeyError for an unknown id."""

    def picture(self, card_id: str, size: Size) -> bytes:
        """Returns a JPEG, or raises KeyError for an unknown id."""
