"""The album keeps only revealed rounds, under the names that people had then."""

from msgspec import Struct

from host.games.game import CardId


class Entry(Struct, frozen=True):
    text: str
    author: str
    favorite: bool


class Page(Struct, frozen=True):
    card: CardId
    question: str
    entries: tuple[Entry, ...]


class Keepsake(Struct, frozen=True):
    """A keepsake is what one game gave one evening. Its number is its own among all the party's ids."""

    evening: str
    number: int
    game: str
    pages: tuple[Page, ...]
    winners: tuple[str, ...]


class Keeping(Struct, frozen=True):
    """This is how far the game in play has gone into the albums."""

    tonight: Keepsake | None = None
    pages: int = 0  # The count includes earlier evenings' pages.
    earlier_evenings: tuple[str, ...] = ()
