from msgspec.structs import replace

from host.party.state import Match, Party, Person, Seat
from tests.games.feud.table import FeudTable
from tests.hosting import deck, phone


def feud_party(**layout):
    """A party in a game laid out by hand. Picture 0 is the beach, 1 the wedding and 2 the picnic."""
    state = FeudTable(**layout).state
    state = replace(state, pictures=tuple(card.id for card in deck().cards("blue")[:9]))
    seats = tuple(Seat(name, n, (Person(name, name, phone(name)),)) for n, name in enumerate(state.seats))
    return Party(
        seed=1, seats=seats, organizer="Maria", settings={"game": "feud"}, match=Match("feud", 1, state)
    )
