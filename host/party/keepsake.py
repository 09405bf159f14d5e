"""The album keeps only revealed rounds, under the names that people had then."""

from msgspec import Struct

from host.games.game import CardId
from host.party.state import Party


class Entry(Struct, frozen=True):
    text: str
    author: str
    favorite: bool


class Page(Struct, frozen=True):
    card: CardId
    question: str
    entries: tuple[Entry, ...]


class Keepsake(Struct, frozen=True):
    evening: str
    number: int  # A game is kept under the number of its match.
    game: str
    pages: tuple[Page, ...]
    winners: tuple[str, ...]


def keepsake(party: Party) -> Keepsake | None:
    if (match := party.match) is None or match.lesson:
        return None
    pages = tuple(
        Page(
            memory.card,
            memory.question,
            tuple(Entry(text, party.seat(seat).name, favorite) for text, seat, favorite in memory.answers),
        )
        for memory in match.game.memories(match.state)
    )
    winners = tuple(party.seat(seat).name for seat in match.state.winners or ())
    return Keepsake(party.evening, match.number, match.name, pages, winners) if pages or winners else None
