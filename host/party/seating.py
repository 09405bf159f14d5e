"""People are put in seats, and the seats are fitted to what a game allows."""

from itertools import count

from msgspec.structs import replace

from host.games.game import Arrival, Departure, SeatId, require
from host.party import earnings
from host.party.change import Change
from host.party.moves import Holding, News
from host.party.names import namesake
from host.party.state import COLORS, MOST_PEOPLE, Farewell, Person, Phone, Seat


def add(change: Change, name: str, phone: Phone | None = None, *, bot: bool = False) -> None:
    require(len(change.party.people) < MOST_PEOPLE, "party_full", most=MOST_PEOPLE)
    seat_alone(change, Person(f"p{change.new_id()}", name, phone, bot))
    change.tell(News("bot" if bot else "welcome", name))


def add_bot(change: Change) -> None:
    name = next((name for name in change.resources.bot_names if not namesake(change.party, name)), "")
    require(name, "no_more_bots")
    add(change, name, bot=True)


def seat_alone(change: Change, person: Person) -> None:
    seat = Seat(f"s{change.new_id()}", _free_color(change), (person,))
    change.set(seats=(*change.party.seats, seat))


def _free_color(change: Change) -> int:
    return next(color for color in count() if all(seat.color != color for seat in change.party.seats))


def _update(change: Change, seat: Seat, **changes: object) -> None:
    change.set(seats=tuple(replace(s, **changes) if s.id == seat.id else s for s in change.party.seats))


def update_person(change: Change, person: Person, **changes: object) -> None:
    """The teams that they have been in get the new name too, but never a phone."""
    seat, new = change.party.seat_of(person), replace(person, **changes)

    def with_new(seat: Seat) -> Seat:
        return replace(seat, people=tuple(new if one.id == person.id else one for one in seat.people))

    _update(change, seat, people=with_new(seat).people)
    change.set(former=tuple(earnings.retired(with_new(old)) for old in change.party.former))


def stand_up(change: Change, person: Person) -> None:
    """A seat lasts while one of its people stays. Whoever goes takes what they brought."""
    seat, match = change.party.seat_of(person), change.party.playing
    brought = earnings.brought_by(match, seat, person) if match and match.game.rounds.takes_latecomers else ()
    earnings.set_aside(change, seat, brought, (person.id,))
    if len(seat.people) > 1:
        seat = earnings.keep_the_past(change, seat)
        seat = replace(seat, people=tuple(other for other in seat.people if other != person))
        _update(change, seat, people=seat.people)
        if match:
            earnings.leave_to_the_team(change, person)
        if brought or len(seat.people) == 1:
            earnings.bring_back(change, seat)
        return
    change.set(seats=tuple(other for other in change.party.seats if other != seat))
    # In a lesson, a robot takes over the part.
    nobody = replace(person, phone=None, bot=person.bot or bool(match and match.lesson))
    change.set(former=(*change.party.former, replace(seat, people=(nobody,))))
    if match and seat.id in match.state.seats:
        change.play(seat.id, Departure())


def pair(change: Change, person: Person, seat: Seat) -> None:
    """A new team plays with the chips of whichever had more, and the others are set aside (T1)."""
    change.tell(News("paired", f"{seat.name} & {person.name}"))
    own, match, team = change.party.seat_of(person), change.party.playing, (*seat.people, person)
    theirs = earnings.held_by(match, seat.id) if match else ()
    aside = earnings.waiting_for(match, (person.id,)).holdings if match and own.people[1:] else ()
    has_more = match is not None and len(earnings.brought_by(match, own, person) + aside) > len(theirs)
    newcomers = seat.people if has_more else (person,)
    # The team takes the seat whose turn it is, so that nobody loses a turn, or else the better one.
    to_move = match.prompt.mover if match else None
    keeps_own = own.people == (person,) and (to_move == own.id or (has_more and to_move != seat.id))
    if has_more or keeps_own:
        earnings.set_aside(change, seat, theirs, seat.ids)
    if match and keeps_own and not has_more:
        earnings.set_aside(change, own, earnings.held_by(match, own.id), own.ids)
    for mover in seat.people if keeps_own else (person,):
        stand_up(change, mover)
    earners = (person,) if has_more else seat.people
    seat = earnings.keep_the_past(change, own if keeps_own else seat)
    if has_more != keeps_own:
        earnings.bring_back(change, replace(seat, people=earners))
    _update(change, seat, people=team)
    # Whatever the seat held in secret before is not for its new people.
    change.set(sealed=change.party.sealed | {seat.id: None})
    if match := change.party.playing:
        others = (one for one in match.newcomers if one != person.id)
        change.set_match(newcomers=(*others, *(one.id for one in newcomers)))


def unpair(change: Change, person: Person) -> None:
    change.tell(News("solo", person.name))
    left = change.party.seat_of(person).id
    stand_up(change, person)
    seat_alone(change, person)
    if match := change.party.playing:
        seat = change.party.seat_of(person)
        if match.game.rounds.takes_latecomers:
            change.play(seat.id, Arrival())
            earnings.bring_back(change, seat)
            held = [Holding(one, len(earnings.held_by(change.match, one))) for one in (seat.id, left)]
            for holding in held if any(one.count for one in held) else ():
                change.tell(holding)


def say_farewell(change: Change, phone: Phone | None, why: Farewell) -> None:
    if phone:
        latest = [*change.party.farewells.items(), (phone, why)][-2 * MOST_PEOPLE :]
        change.set(farewells=dict(latest))


def dismiss_a_bot(change: Change, seats: list[Seat]) -> bool:
    if bots := [seat for seat in seats if seat.bot]:
        change.tell(News("left", bots[-1].name))
        stand_up(change, bots[-1].people[0])
    return bool(bots)


def share_out(change: Change, guests: Seat, among: set[SeatId]) -> None:
    for person in guests.people:
        seats = [seat for seat in reversed(change.party.seats) if seat.id in among]
        pair(change, person, min(seats, key=lambda seat: (len(seat.people), not seat.has_phone)))


def fit(change: Change, allowed: range) -> None:
    """With too many seats, bots go and people pair up, the phoneless first. With too few, bots sit in."""
    while len(seats := list(change.party.seats)) > allowed[-1]:
        if not dismiss_a_bot(change, seats):
            guest = min(reversed(seats), key=lambda seat: (len(seat.people), seat.has_phone))
            share_out(change, guest, {seat.id for seat in seats if seat != guest})
    while len(change.party.seats) < allowed[0]:
        add_bot(change)


def settle(change: Change) -> None:
    """After any move, free colors go to seats that had none, and roles to people who are still here."""
    for seat in change.party.seats:
        if seat.color >= COLORS > _free_color(change):
            _update(change, seat, color=_free_color(change))
    party = change.party
    organizer = party.person(party.organizer) or next((p for p in party.people if p.phone), None)
    organizer_id = organizer.id if organizer else None
    present = {*(person.phone for person in party.people), *party.knocks.values()}
    change.set(
        farewells={phone: why for phone, why in party.farewells.items() if phone not in present},
        vouched_for=party.vouched_for if party.vouched_for == organizer_id in party.knocks else None,
        organizer=organizer_id,
        claim=party.claim if party.person(party.claim) and party.claim != organizer_id else None,
        knocks={person: phone for person, phone in party.knocks.items() if party.person(person)},
    )
