"""Each person chooses how a phone serves them. A borrowed phone does as its borrower has chosen."""

from msgspec.structs import asdict, replace

from host.games.game import SeatId, View, require
from host.party import moves, seating
from host.party.change import Change
from host.party.state import Party, Person, Preferences, Seat


def _borrowers(party: Party) -> list[Seat]:
    return [seat for seat in party.seats if not seat.has_phone and not seat.bot]


def apply(change: Change, move: moves.Prefer, seat_id: SeatId | None) -> None:
    party, me = change.party, change.me
    require(me, "not_now")
    assert me
    people: tuple[Person, ...] = (me,)
    if seat_id not in (None, party.seat_of(me).id):
        people = next((seat.people for seat in _borrowers(party) if seat.id == seat_id), ())
        require(people, "own_preferences_only")
    chosen = {name: is_on for name, is_on in asdict(move).items() if is_on is not None}
    for person in people:
        seating.update_person(change, person, preferences=replace(person.preferences, **chosen))


def _shared(seat: Seat) -> View:
    """A team that borrows one phone gets the help that any of its people needs."""
    names = Preferences.__struct_fields__
    return {name: any(getattr(person.preferences, name) for person in seat.people) for name in names}


def view(party: Party, me: Person | None) -> View:
    return {
        "preferences": asdict(me.preferences if me else Preferences()),
        "lent_preferences": {seat.id: _shared(seat) for seat in _borrowers(party) if me},
    }
