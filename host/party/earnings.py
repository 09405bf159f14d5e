"""Chips, awards and wins belong to the people who earned them, wherever those people sit later (T1).

A game knows only seats. So each holding has its owners noted as it is earned, and before a seat's people
change, its past is put under a copy of the seat, whose people never will.
"""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from host.games.game import Restack, SeatId, TeamChange
from host.games.play import leaders
from host.party.change import Change
from host.party.moves import Award
from host.party.state import Lot, Match, Party, Person, PersonId, Seat

# An award that more teams than this would share says nothing about anyone.
MOST_SHARING = 2


class Honored(NamedTuple):
    people: list[Person]
    seats: list[SeatId]


def note_what_was_earned(change: Change, before: Party) -> None:
    party, match = change.party, change.party.match
    if match is None or match.lesson:
        return
    owners = {}
    for holding, seat_id in match.holdings.items():
        team, known = party.seat(seat_id).ids, match.owners.get(holding)
        owners[holding] = known if known and set(known) <= set(team) else team
    is_new = any(match.owners.get(holding) != people for holding, people in owners.items())
    if owners != match.owners:
        change.set_match(owners=owners, newcomers=() if is_new else match.newcomers)
    if match.over and before.playing:
        _close(change)


def _close(change: Change) -> None:
    """Whoever joined a team after all was earned has no part in its result."""
    match = change.party.match
    assert match
    for seat in change.party.seats:
        earners = tuple(person for person in seat.people if person.id not in match.newcomers)
        if seat.id in match.state.seats and earners not in ((), seat.people):
            _retire(change, seat, earners)
    for award, honored in awards(change.party, match).items():
        change.tell(Award(award, tuple(person.name for person in honored.people)))


def retired(seat: Seat) -> Seat:
    return replace(seat, people=tuple(replace(person, phone=None) for person in seat.people))


def _retire(change: Change, seat: Seat, people: tuple[Person, ...]) -> Seat:
    """A finished game keeps the seat, and the team sits on in a new one."""
    new = replace(seat, id=f"s{change.new_id()}")
    change.set(
        seats=tuple(new if other.id == seat.id else other for other in change.party.seats),
        former=(*change.party.former, retired(replace(seat, people=people))),
    )
    return new


def keep_the_past(change: Change, seat: Seat) -> Seat:
    """Comes before any change of a seat's people. Returns the seat that is then to be changed."""
    match = change.party.match
    if match is None or match.lesson:
        return seat
    if match.over:
        return _retire(change, seat, seat.people)
    former = retired(replace(seat, id=f"s{change.new_id()}"))
    change.play(seat.id, TeamChange(former.id))
    if change.match.state != match.state:
        change.set(former=(*change.party.former, former))
    return seat


def held_by(match: Match, seat_id: SeatId) -> tuple[str, ...]:
    return tuple(holding for holding, seat in match.holdings.items() if seat == seat_id)


def brought_by(match: Match, seat: Seat, person: Person) -> tuple[str, ...]:
    """Returns what is in play and is this person's alone."""
    held = held_by(match, seat.id)
    return held if seat.people == (person,) else tuple(h for h in held if match.owners.get(h) == (person.id,))


def set_aside(change: Change, seat: Seat, holdings: tuple[str, ...], owners: tuple[PersonId, ...]) -> None:
    if holdings:
        match = change.match
        change.play(seat.id, Restack(tuple(h for h in held_by(match, seat.id) if h not in holdings)))
        change.set_match(set_aside=(*match.set_aside, Lot(owners, holdings)))


def leave_to_the_team(change: Change, person: Person) -> None:
    """What was won together stays with those who stay."""
    match = change.match

    def others(owners: tuple[PersonId, ...]) -> tuple[PersonId, ...]:
        return tuple(owner for owner in owners if owner != person.id) or owners

    change.set_match(owners={holding: others(owners) for holding, owners in match.owners.items()})


def waiting_for(match: Match, people: tuple[PersonId, ...]) -> Lot:
    """Returns the most that any of these people have set aside."""
    lots: dict[tuple[PersonId, ...], tuple[str, ...]] = {}
    for lot in match.set_aside:
        if set(lot.owners) & set(people):
            lots[lot.owners] = lots.get(lot.owners, ()) + lot.holdings
    return Lot(*max(lots.items(), key=lambda lot: len(lot[1]), default=((), ())))


def bring_back(change: Change, seat: Seat) -> None:
    """A holding whose place has been taken stays aside."""
    match = change.party.playing
    if not match or seat.id not in match.state.seats or not (lot := waiting_for(match, seat.ids)).holdings:
        return
    held = held_by(match, seat.id)
    change.play(seat.id, Restack(held + lot.holdings))
    back = set(held_by(change.match, seat.id)) - set(held)
    rest = Lot(lot.owners, tuple(holding for holding in lot.holdings if holding not in back))
    others = (other for other in match.set_aside if other.owners != lot.owners)
    change.set_match(
        owners=match.owners | dict.fromkeys(back, tuple(one for one in lot.owners if one in seat.ids)),
        set_aside=(*others, *[rest] * bool(rest.holdings)),
    )


def winners(party: Party, match: Match) -> list[Person]:
    return [person for seat in match.state.winners or () for person in party.seat(seat).people]


def awards(party: Party, match: Match) -> dict[str, Honored]:
    found = {}
    for award, tally in match.game.prizes.tallies(match.state).items():
        seats = [party.seat(seat) for seat in dict.fromkeys((*match.state.seats, *tally))]
        points = Counter[PersonId]()
        for seat in seats:
            points.update(dict.fromkeys(seat.ids, tally.get(seat.id, 0)))
        best, people, teams = set(leaders(points)), dict[PersonId, Person](), []
        # Seats that hold nobody else come first, so that as a rule the seats' names are exact too.
        for seat in sorted(seats, key=lambda seat: not best.issuperset(seat.ids)):
            if more := {one.id: one for one in seat.people if one.id in best and one.id not in people}:
                people |= more
                teams.append(seat.id)
        if 0 < len(teams) <= MOST_SHARING:
            found[award] = Honored(list(people.values()), teams)
    return found
